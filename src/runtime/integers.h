/* Integer arithmetic that sizes and tiles need everywhere. */
#ifndef CLAVE_RUNTIME_INTEGERS_H
#define CLAVE_RUNTIME_INTEGERS_H

#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline int64_t min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t abs64(int64_t a) {
    return a < 0 ? -a : a;
}

static inline int64_t ceil_div(int64_t a, int64_t b) {
    return (a + b - 1) / b;
}

static inline int64_t round_up(int64_t a, int64_t step) {
    return ceil_div(a, step) * step;
}

#endif
