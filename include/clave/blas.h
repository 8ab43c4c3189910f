/* BLAS on views: one function per operation, for every precision, layout and structure.
 * Results mean what reference BLAS's do: a zero alpha leaves the inputs unread, a zero beta leaves
 * the output unread, and empty sizes succeed. */
#ifndef CLAVE_BLAS_H
#define CLAVE_BLAS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Real precisions ignore `im`. */
typedef struct {
    double re, im;
} clave_scalar;

typedef enum { CLAVE_GENERAL, CLAVE_SYMMETRIC, CLAVE_HERMITIAN, CLAVE_TRIANGULAR } clave_structure;
typedef enum { CLAVE_DENSE, CLAVE_BANDED, CLAVE_PACKED } clave_storage;
typedef enum { CLAVE_LOWER, CLAVE_UPPER } clave_uplo;
typedef enum { CLAVE_COLUMN_MAJOR, CLAVE_ROW_MAJOR } clave_layout;

/* A matrix in a buffer, or a batch of them; a vector is one column. All counts are in elements.
 *
 * Element (i, j) of matrix b lies at offset + i * row_stride + j * col_stride + b * batch_stride,
 * in dense and in banded storage. Packed storage starts at offset and has strides (1, 0) when
 * packed by columns, (0, 1) when packed by rows. */
typedef struct {
    cl_mem buffer;
    clave_precision precision;
    int64_t offset;
    int64_t rows, cols;
    int64_t row_stride, col_stride;
    int64_t batch, batch_stride; /* batch is 1 for a single matrix */
    bool conjugate;              /* read every element as its conjugate */
    clave_structure structure;
    clave_uplo uplo;    /* the stored triangle, unless general */
    bool unit_diagonal; /* triangular: the diagonal is 1 and is never read */
    clave_storage storage;
    int64_t below, above; /* banded: stored diagonals below and above the main one */
    int64_t reserved[2];
} clave_view;

/* Views of BLAS's storage schemes. `offset` is where the storage starts, so with a negative
 * increment it is the place of the vector's last element. */
CLAVE_API clave_view clave_vector(clave_precision precision, cl_mem buffer, int64_t offset,
                                  int64_t n, int64_t inc);
CLAVE_API clave_view clave_matrix(clave_precision precision, cl_mem buffer, int64_t offset,
                                  clave_layout layout, int64_t rows, int64_t cols, int64_t ld);
CLAVE_API clave_view clave_banded(clave_precision precision, cl_mem buffer, int64_t offset,
                                  clave_layout layout, int64_t rows, int64_t cols, int64_t below,
                                  int64_t above, int64_t ld);
CLAVE_API clave_view clave_packed(clave_precision precision, cl_mem buffer, int64_t offset,
                                  clave_layout layout, int64_t n);

/* The same memory, seen another way. */
CLAVE_API clave_view clave_structured(clave_view view, clave_structure structure, clave_uplo uplo);
CLAVE_API clave_view clave_batched(clave_view view, int64_t batch, int64_t batch_stride);
CLAVE_API clave_view clave_transposed(clave_view view);
CLAVE_API clave_view clave_conjugated(clave_view view);

/* One member of a batch whose members lie anywhere. Offsets add to those of the call's views, in
 * the order of its arguments. */
typedef struct {
    clave_scalar alpha, beta;
    int64_t offsets[3];
} clave_batch_item;

/* Level 3 ------------------------------------------------------------------------------------- */

/* C = alpha A B + beta C, for each matrix of a batch. A or B may be symmetric or Hermitian. Where
 * C is, only its stored triangle is computed. */
CLAVE_API clave_status clave_gemm(const clave_call *call, clave_scalar alpha, clave_view a,
                                  clave_view b, clave_scalar beta, clave_view c);
CLAVE_API clave_status clave_gemm_batched(const clave_call *call, int64_t count,
                                          const clave_batch_item *items, clave_view a, clave_view b,
                                          clave_view c);

/* C = alpha A A' + beta C, and C = alpha A B' + alpha' B A' + beta C, where ' transposes for a
 * symmetric C and also conjugates for a Hermitian one. */
CLAVE_API clave_status clave_syrk(const clave_call *call, clave_scalar alpha, clave_view a,
                                  clave_scalar beta, clave_view c);
CLAVE_API clave_status clave_syr2k(const clave_call *call, clave_scalar alpha, clave_view a,
                                   clave_view b, clave_scalar beta, clave_view c);

/* B = alpha A B, and B = alpha inverse(A) B, for a triangular A. To apply A from the right,
 * transpose both views. */
CLAVE_API clave_status clave_trmm(const clave_call *call, clave_scalar alpha, clave_view a,
                                  clave_view b);
CLAVE_API clave_status clave_trsm(const clave_call *call, clave_scalar alpha, clave_view a,
                                  clave_view b);

/* x = inverse(A) x, for a triangular A in any storage. */
CLAVE_API clave_status clave_trsv(const clave_call *call, clave_view a, clave_view x);

#ifdef __cplusplus
}
#endif
#endif
