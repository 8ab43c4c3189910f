/* Reads the scalars that callers pass in their own precision. */
#ifndef CLAVE_COMPAT_SCALAR_H
#define CLAVE_COMPAT_SCALAR_H

#include <clave/blas.h>
#include <clblast_half.h>

static inline clave_scalar scalar_at(clave_precision precision, const void *array, size_t i) {
    const cl_half *halves = array;
    const float *singles = array;
    const double *doubles = array;
    switch (precision) {
    case CLAVE_HALF: return (clave_scalar){HalfToFloat(halves[i]), 0};
    case CLAVE_SINGLE: return (clave_scalar){singles[i], 0};
    case CLAVE_DOUBLE: return (clave_scalar){doubles[i], 0};
    case CLAVE_COMPLEX_SINGLE: return (clave_scalar){singles[2 * i], singles[2 * i + 1]};
    default: return (clave_scalar){doubles[2 * i], doubles[2 * i + 1]};
    }
}

#endif
