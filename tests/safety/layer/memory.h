/* A posed device's memory, for tests of one thread. Without free_bytes, nothing is counted. */
#ifndef CLAVE_TESTS_SAFETY_MEMORY_H
#define CLAVE_TESTS_SAFETY_MEMORY_H

#include "safety/layer/layer.h"

/* Whether a buffer can be made; and whether a launch finds more of them than fit. */
bool memory_has_room(size_t bytes);
bool memory_is_overdrawn(void);

void memory_take(cl_mem buffer, size_t bytes);
void memory_give_back(cl_mem buffer);

#endif
