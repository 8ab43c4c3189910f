/* The right answer to a classic call: OpenBLAS's, or a plain loop's for what BLAS lacks. */
#ifndef CLAVE_TESTS_ORACLE_H
#define CLAVE_TESTS_ORACLE_H

#include <clave.h>
#include <complex.h>

/* `buffers` are the operands' whole buffers, in double complex whatever the precision. */
void oracle_run(const clave_blas_args *args, double complex *const *buffers);

#endif
