/* Buffers in any precision, to and from complex doubles on the host. */
#ifndef CLAVE_TESTS_ARRAY_H
#define CLAVE_TESTS_ARRAY_H

#include "cli/measure/elements.h"
#include "support/device.h"

cl_mem array_of(clave_precision precision, const double complex *values, int64_t count);
cl_mem array_filled(clave_precision precision, double complex value, int64_t count);

/* The first `count` values, to be freed. Releases the buffer. */
double complex *array_take(clave_precision precision, cl_mem buffer, int64_t count);

#endif
