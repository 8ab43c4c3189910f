/* What BLAS and FFT ask of a caller's buffer. */
#ifndef CLAVE_RUNTIME_BUFFER_H
#define CLAVE_RUNTIME_BUFFER_H

#include <clave/core.h>

/* Gives the size of the operand `name`'s buffer, which must be one of `context`. */
clave_status buffer_size(cl_context context, const char *name, cl_mem buffer, size_t *bytes);

#endif
