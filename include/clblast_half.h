/* CLBlast's conversions between float and half precision, for host code. */
#ifndef CLAVE_CLBLAST_HALF_H
#define CLAVE_CLBLAST_HALF_H

#include <CL/cl_half.h>

typedef cl_half half;

/* Rounds toward zero, as CLBlast's does. */
static inline half FloatToHalf(float value) {
    return cl_half_from_float(value, CL_HALF_RTZ);
}

static inline float HalfToFloat(half value) {
    return cl_half_to_float(value);
}

#endif
