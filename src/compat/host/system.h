/* Finds the routine that the program would have called without Clave. */
#ifndef CLAVE_COMPAT_HOST_SYSTEM_H
#define CLAVE_COMPAT_HOST_SYSTEM_H

#include <stdbool.h>

typedef void (*any_function)(void);

/* NULL where there is none. Unless `may_load`, it looks only where it has found others. */
any_function system_routine(const char *name, bool may_load);

/* Whether the program came without a BLAS, so that one was opened for it, and has its own function
 * `handler` for errors, which that BLAS may not call. */
bool system_ignores(const char *handler);

#endif
