/* Calls that reach every family of kernels, in every precision that the posed device has. They are
 * large, and meant for a dry pose, under which nothing is compiled or run. */
#ifndef CLAVE_TESTS_SAFETY_SPREAD_H
#define CLAVE_TESTS_SAFETY_SPREAD_H

#include "support/device.h"

/* A group's set-up and teardown. */
int open_spread(void **state);
int close_spread(void **state);

/* A test: every call must succeed. */
void make_spread_of_calls(void **state);

#endif
