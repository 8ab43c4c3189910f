/* What BLAS and FFT ask of a caller's buffer, and how they make their own. */
#ifndef CLAVE_RUNTIME_BUFFER_H
#define CLAVE_RUNTIME_BUFFER_H

#include "runtime/device.h"

/* Gives the size of the operand `name`'s buffer, which must be one of `context`. */
clave_status buffer_size(cl_context context, const char *name, cl_mem buffer, size_t *bytes);

/* clCreateBuffer, for which idle workspace gives way. */
clave_status buffer_create(const device_state *device, cl_mem_flags flags, size_t bytes, void *data,
                           cl_mem *buffer);

#endif
