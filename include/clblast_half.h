/* CLBlast's conversions between float and half precision, for host code. */
#ifndef CLAVE_CLBLAST_HALF_H
#define CLAVE_CLBLAST_HALF_H

#include <CL/cl_half.h>

typedef cl_half half;

/* As CLBlast's does, rounds toward zero, but gives Inf from 2^16 on. */
static inline half FloatToHalf(float value) {
    return cl_half_from_float(value, value >= 65536 || value <= -65536 ? CL_HALF_RTE : CL_HALF_RTZ);
}

/* The sign goes apart: cl_half_to_float shifts it into that of an int, which is undefined. */
static inline float HalfToFloat(half value) {
    float magnitude = cl_half_to_float(value & 0x7FFF);
    return value & 0x8000 ? -magnitude : magnitude;
}

#endif
