/* An exported BLAS name is one line, which gives its routine and the letter of its precision:
 *
 *     clblasStatus clblasSgemm(TAKES(GEMM, s)) { return RUN(GEMM, s); }
 *
 * TAKES declares the routine's signature. RUN hands those parameters to the interface's api_run,
 * in an api_call. QUEUE_PARAMETERS and QUEUE_FIELDS are what the interface adds to each. */
#ifndef CLAVE_COMPAT_ENTRY_H
#define CLAVE_COMPAT_ENTRY_H

#include "compat/scalar.h"
#include "compat/signatures.h"

typedef cl_half h_scalar, h_real;
typedef float s_scalar, s_real, c_real;
typedef double d_scalar, d_real, z_real;
typedef cl_float2 c_scalar;
typedef cl_double2 z_scalar;

/* clang-format off */
#define PRECISION_OF(value)                                                                        \
    _Generic(value, cl_half: CLAVE_HALF, float: CLAVE_SINGLE, double: CLAVE_DOUBLE,                \
             cl_float2: CLAVE_COMPLEX_SINGLE, cl_double2: CLAVE_COMPLEX_DOUBLE)
/* clang-format on */
#define SCALAR_OF(value) scalar_at(PRECISION_OF(value), &(value), 0)

#define TAKES(signature, letter)                                                                   \
    signature(AS_PARAMETER, letter##_scalar, letter##_real) QUEUE_PARAMETERS
#define RUN(name, letter)                                                                          \
    api_run(&(api_call){.args.routine = CLAVE_##name,                                              \
                        .args.precision = PRECISION_OF(*(letter##_scalar *)NULL),                  \
                        name(AS_FIELD, letter##_scalar, letter##_real) QUEUE_FIELDS})

/* An option's value in Clave's terms. What is neither of the two stays unknown, and is refused. */
static inline unsigned either(unsigned value, unsigned one, unsigned native_one, unsigned other,
                              unsigned native_other) {
    return value == one ? native_one : value == other ? native_other : ~0U;
}

#endif
