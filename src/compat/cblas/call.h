/* CBLAS's types and options. Its signatures are those of signatures.h, but with int sizes, host
 * pointers in place of buffers, complex scalars by address, and results last or returned. */
#ifndef CLAVE_COMPAT_CBLAS_CALL_H
#define CLAVE_COMPAT_CBLAS_CALL_H

#include "compat/entry.h"

#include <clave/routines.h>

typedef int api_layout, api_transpose, api_side, api_uplo, api_diagonal, api_increment;

enum {
    CBLAS_ROW_MAJOR = 101,
    CBLAS_NO_TRANS = 111,
    CBLAS_UPPER = 121,
    CBLAS_NON_UNIT = 131,
    CBLAS_LEFT = 141
};

static inline clave_layout layout_of(api_layout layout) {
    return either((unsigned)layout, CBLAS_ROW_MAJOR, CLAVE_ROW_MAJOR, CBLAS_ROW_MAJOR + 1,
                  CLAVE_COLUMN_MAJOR);
}

static inline clave_transpose transpose_of(api_transpose transpose) {
    return (unsigned)transpose - CBLAS_NO_TRANS;
}

static inline clave_side side_of(api_side side) {
    return (unsigned)side - CBLAS_LEFT;
}

static inline clave_uplo uplo_of(api_uplo uplo) {
    return either((unsigned)uplo, CBLAS_UPPER, CLAVE_UPPER, CBLAS_UPPER + 1, CLAVE_LOWER);
}

typedef struct {
    const char *function;
    clave_blas_args args;
    unsigned diagonal; /* 0 for non-unit, 1 for unit */
    void *host[CLAVE_MAX_OPERANDS];
} api_call;

/* Copies the operands to the device, runs, and copies the outputs back. A failure goes to
 * cblas_xerbla. */
void api_run(api_call *call);

/* The same for a routine whose last operand is its value: NaN, or index 0, after a failure. */
double api_value(api_call *call);
size_t api_index(api_call *call);

/* clang-format off */
#undef DIAG
#undef SIZE
#undef ALPHA
#undef BETA
#undef ARRAY
#undef LD
#undef DOT
#undef SUM
#undef DOTU
#undef DOTC
#undef ROTMG
#define DIAG(_)        _(api_diagonal, diag, diagonal, -(unsigned)CBLAS_NON_UNIT + (unsigned))
#define SIZE(_, name)  _(int, name, args.name, )
#define ALPHA(_, T)    _(T, alpha, args.alpha, ARGUMENT_OF)
#define BETA(_, T)     _(T, beta, args.beta, ARGUMENT_OF)
#define ARRAY(_, slot) _(void *, array##slot, host[slot], )
#define LD(_, slot)    _(int, ld##slot, args.operands[slot].stride, )
#define SCRATCH(_)
#define DOT            SWAP
#define DOTU(_, T, R)  DOT(_, T, R) ARRAY(_, 2)
#define DOTC           DOTU
#define SUM(_, T, R)   SIZE(_, n) VECTOR(_, 0)
#define ROTMG(_, T, R) ARRAY(_, 0) ARRAY(_, 1) ARRAY(_, 2) _(R, y1, host[3], &) ARRAY(_, 4)

typedef float s_argument;
typedef double d_argument;
typedef const float *c_argument;
typedef const double *z_argument;

static inline clave_scalar real_argument(double x) { return (clave_scalar){x, 0}; }
static inline clave_scalar c_argument_of(c_argument x) { return (clave_scalar){x[0], x[1]}; }
static inline clave_scalar z_argument_of(z_argument x) { return (clave_scalar){x[0], x[1]}; }

#define ARGUMENT_OF(x) \
    _Generic(x, c_argument: c_argument_of, z_argument: z_argument_of, default: real_argument)(x)
/* clang-format on */

/* Nothing follows the last parameter here, so commas lead, and the first is dropped. */
#define AS_NEXT_PARAMETER(type, name, field, conversion) , type name
#define AFTER_FIRST(first, ...) __VA_ARGS__
#define WITHOUT_COMMA(...) AFTER_FIRST(__VA_ARGS__)
#define PARAMETERS(signature, letter)                                                              \
    WITHOUT_COMMA(signature(AS_NEXT_PARAMETER, letter##_argument, letter##_real))
#define CALL(name, letter)                                                                         \
    (&(api_call){.function = __func__,                                                             \
                 .args.routine = CLAVE_##name,                                                     \
                 .args.precision = PRECISION_OF(*(letter##_scalar *)NULL),                         \
                 name(AS_FIELD, letter##_argument, letter##_real)})

#endif
