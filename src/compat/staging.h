/* The originals often compute when an output lies on an input, by way of temporary buffers or of a
 * single work-group. To compute the same at any size, such an input is first copied. */
#ifndef CLAVE_COMPAT_STAGING_H
#define CLAVE_COMPAT_STAGING_H

#include <clave/core.h>

/* Starts as {0}, and ends with end_staging. */
typedef struct {
    int count;
    cl_mem copies[2];
    cl_event copied[2];
} staging;

/* Whether two buffers have bytes in common, as sub-buffers may. */
bool share_memory(cl_mem a, cl_mem b);

/* Replaces `buffer` by a copy of at most its first `bytes`, for which `call` then waits. */
cl_int stage(staging *staged, clave_call *call, cl_mem *buffer, size_t bytes);

/* The copies last until the enqueued work is done. */
void end_staging(const staging *staged);

#endif
