/* A bar on the last line of a terminal, for work made of many steps. */
#ifndef CLAVE_CLI_PROGRESS_H
#define CLAVE_CLI_PROGRESS_H

#include <stddef.h>

/* Shows that step number `step`, from 1 to `total`, has begun. Does nothing unless standard error
 * is a terminal. */
void progress_show(size_t step, size_t total, const char *words);

/* Removes the bar, if there is one. Call it before printing anything else. */
void progress_clear(void);

#endif
