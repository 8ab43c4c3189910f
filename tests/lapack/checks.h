/* Runs a factorization on a stack, and checks every member by its residual. */
#ifndef CLAVE_TESTS_LAPACK_CHECKS_H
#define CLAVE_TESTS_LAPACK_CHECKS_H

#include "lapack/stack.h"

/* Those that the program was asked for. */
extern const char *precisions;

/* NOLINTBEGIN(bugprone-macro-parentheses): they declare their variables */
#define EACH_PRECISION(p)                                                                          \
    for (int each = 0; precisions[each]; each++)                                                   \
        for (clave_precision p = (clave_precision)precisions[each]; p; p = 0)
#define EACH_MEMBER(b, s) for (int b = 0; b < (s).view.batch; b++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Fails unless error <= a few eps sqrt(length) size, which NaN is not. */
void assert_small(const char *what, const stack *of, dense error, double size, int length);

/* What `send` sent is what the member holds now, NaN included. */
void assert_kept(const stack *sent, const stack *now, int index);

/* Hermitian and positive definite, with a condition under 10. */
stack positive_stack(shape s);

/* Sends one triangle. The other, and the imaginary part of the diagonal, hold what must be ignored.
 */
stack send_triangle(const stack *a, clave_structure structure, clave_uplo uplo);
void assert_other_triangle_kept(dense a, clave_uplo uplo);

typedef struct {
    stack factors, extra, info; /* on the host and the device; `extra` is the pivots or tau */
} factored;

/* `failures` is NULL, or each member's info. Members with a negative one are not checked. */
factored check_cholesky(const stack *a, clave_uplo uplo, const int *failures);
factored check_lu(stack *a, const int *failures);
factored check_qr(stack *a, const int *failures);

/* Q C, by one reflector after another. */
dense times_q(dense factors, dense tau, dense c);

dense with_swaps(dense a, dense pivots, int first, bool backwards);

#endif
