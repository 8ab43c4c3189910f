/* All that the factorizations ask of BLAS, on checked views. */
#ifndef CLAVE_LAPACK_BLAS_H
#define CLAVE_LAPACK_BLAS_H

#include "blas/gemm/gemm.h"
#include "blas/gemv/gemv.h"
#include "blas/scalar.h"
#include "blas/solve/solve.h"
#include "blas/view.h"

static inline clave_view adjoint(clave_view a) {
    return clave_conjugated(clave_transposed(a));
}

static inline clave_view rows_of(clave_view a, int64_t first, int64_t end) {
    return view_block(a, first, 0, end - first, a.cols);
}

static inline clave_view columns_of(clave_view a, int64_t first, int64_t end) {
    return view_block(a, 0, first, a.rows, end - first);
}

/* So many columns from `first` on, or those that are left. */
static inline clave_view piece_of(clave_view a, int64_t first, int64_t width) {
    return columns_of(a, first, min64(first + width, a.cols));
}

/* Rows and columns [first, end). */
static inline clave_view square_of(clave_view a, int64_t first, int64_t end) {
    return view_block(a, first, first, end - first, end - first);
}

static inline clave_view triangle_of(clave_view a, clave_uplo uplo) {
    return clave_structured(a, CLAVE_TRIANGULAR, uplo);
}

static inline clave_view unit_lower(clave_view a) {
    a.unit_diagonal = true;
    return triangle_of(a, CLAVE_LOWER);
}

/* C = alpha A B + beta C. */
static inline void multiply(job *job, double alpha, clave_view a, clave_view b, double beta,
                            clave_view c) {
    if (c.cols == 1 && c.structure == CLAVE_GENERAL && !view_is_empty(&a))
        gemv_run(job, SCALAR(alpha), a, b, SCALAR(beta), c);
    else
        gemm_run(job, &(gemm_problem){
                          .alpha = SCALAR(alpha), .beta = SCALAR(beta), .a = a, .b = b, .c = c});
}

static inline void subtract_product(job *job, clave_view a, clave_view b, clave_view c) {
    multiply(job, -1, a, b, 1, c);
}

/* B = inverse(A) B, and B = B inverse(A), for a triangular A. */
static inline void solve_left(job *job, clave_view a, clave_view b) {
    solve_run(job, SCALAR(1), a, b);
}

static inline void solve_right(job *job, clave_view a, clave_view b) {
    solve_left(job, clave_transposed(a), clave_transposed(b));
}

#endif
