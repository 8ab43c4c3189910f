/* Elements of any precision in host memory. The tests keep their own, apart from the product's. */
#ifndef CLAVE_TESTS_ELEMENTS_H
#define CLAVE_TESTS_ELEMENTS_H

#include <clave.h>
#include <complex.h>

/* glibc's CMPLX is missing under clang. */
static inline double complex complex_of(double re, double im) {
    return __builtin_complex(re, im);
}

/* Rounds to the precision; a real one drops the imaginary part. */
void put_element(void *data, clave_precision precision, int64_t index, double complex x);
double complex get_element(const void *data, clave_precision precision, int64_t index);

/* Where a stored element of the view's first matrix lies in its buffer. */
int64_t element_place(const clave_view *view, int64_t row, int64_t col);

#endif
