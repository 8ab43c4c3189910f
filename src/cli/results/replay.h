/* Where a traced program's time goes: each case's time by its count of calls. */
#ifndef CLAVE_CLI_REPLAY_H
#define CLAVE_CLI_REPLAY_H

#include <jansson.h>

/* `cases` is an array that holds each case's rows, with Clave's first. Prints nothing for none. */
void replay_print(const json_t *cases);

#endif
