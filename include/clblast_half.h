/* CLBlast's conversions between float and half precision, for host code. */
#ifndef CLAVE_CLBLAST_HALF_H
#define CLAVE_CLBLAST_HALF_H

#include <CL/cl_half.h>

typedef cl_half half;

/* Rounds toward zero, as CLBlast's does. */
static inline half FloatToHalf(float value) {
    return cl_half_from_float(value, CL_HALF_RTZ);
}

/* The sign goes apart: cl_half_to_float shifts it into that of an int, which is undefined. */
static inline float HalfToFloat(half value) {
    float magnitude = cl_half_to_float(value & 0x7FFF);
    return value & 0x8000 ? -magnitude : magnitude;
}

#endif
