#include "support/elements.h"

#include <math.h>

static uint16_t to_half(double x) {
    if (isnan(x))
        return 0x7e00;
    int exponent = fabs(x) < 0x1p-14 ? -14 : ilogb(x);
    long bits = (exponent + 14) * 1024L + lrint(ldexp(fabs(x), 10 - exponent));
    return (uint16_t)((x < 0 ? 0x8000 : 0) | bits);
}

static double from_half(uint16_t bits) {
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    double x = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    return exponent == 31 ? NAN : bits >> 15 ? -x : x;
}

void put_element(void *data, clave_precision precision, int64_t index, double complex x) {
    switch (precision) {
    case CLAVE_HALF: ((uint16_t *)data)[index] = to_half(creal(x)); break;
    case CLAVE_SINGLE: ((float *)data)[index] = (float)creal(x); break;
    case CLAVE_DOUBLE: ((double *)data)[index] = creal(x); break;
    case CLAVE_COMPLEX_SINGLE: ((float complex *)data)[index] = (float complex)x; break;
    case CLAVE_COMPLEX_DOUBLE: ((double complex *)data)[index] = x; break;
    }
}

double complex get_element(const void *data, clave_precision precision, int64_t index) {
    switch (precision) {
    case CLAVE_HALF: return from_half(((const uint16_t *)data)[index]);
    case CLAVE_SINGLE: return ((const float *)data)[index];
    case CLAVE_DOUBLE: return ((const double *)data)[index];
    case CLAVE_COMPLEX_SINGLE: return ((const float complex *)data)[index];
    default: return ((const double complex *)data)[index];
    }
}

int64_t element_place(const clave_view *view, int64_t row, int64_t col) {
    if (view->storage != CLAVE_PACKED)
        return view->offset + row * view->row_stride + col * view->col_stride;
    int64_t line = view->row_stride ? col : row;
    int64_t within = row + col - line;
    bool lines_grow = (view->uplo == CLAVE_UPPER) == (view->row_stride == 1);
    return view->offset + within + line * (lines_grow ? line + 1 : 2 * view->rows - line - 1) / 2;
}
