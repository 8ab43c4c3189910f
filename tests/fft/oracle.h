/* FFTW's answer to a problem, on packed arrays. */
#ifndef CLAVE_TESTS_FFT_ORACLE_H
#define CLAVE_TESTS_FFT_ORACLE_H

#include <clave.h>

typedef enum { IN_FLOAT, IN_DOUBLE, IN_LONG_DOUBLE } arithmetic;

/* The unscaled transform of `input`, to be freed. Complex values are two numbers in a row. */
long double *oracle(const clave_fft_problem *problem, clave_fft_direction direction,
                    arithmetic type, const double *input);

#endif
