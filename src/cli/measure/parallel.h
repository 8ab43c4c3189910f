/* Loops over all the host's cores, so that making and checking a GPU's data takes little time. */
#ifndef CLAVE_CLI_PARALLEL_H
#define CLAVE_CLI_PARALLEL_H

#include <stdint.h>

/* The cores that this process may use. */
int core_count(void);

/* Calls `body` on ranges that together cover [0, count). `cost` is the number of elements that one
 * step touches. Small loops, and loops inside another, stay on the caller's thread. */
void parallel_for(int64_t count, int64_t cost, void (*body)(void *, int64_t begin, int64_t end),
                  void *context);

/* Guards what the ranges of a loop add up together. */
void parallel_lock(void);
void parallel_unlock(void);

#endif
