/* Inside the GEMM engine: a problem in the one form that all of its kernels take. */
#ifndef CLAVE_BLAS_GEMM_PRODUCT_H
#define CLAVE_BLAS_GEMM_PRODUCT_H

#include "base/precision.h"
#include "blas/gemm/gemm.h"

/* C = alpha A B' + beta C. B is held transposed, so both operands are (outer, k) matrices. C is not
 * conjugated, and its columns are usually the direction with the smaller stride. */
typedef struct {
    clave_precision precision; /* of the arithmetic; the views have their own types */
    clave_math math;
    clave_scalar alpha, beta;
    clave_view a, b, c;
    int a_clip, b_clip; /* an operand is zero above its diagonal (1), below it (-1), or neither */
    cl_mem items;       /* or NULL: each member's scalars and offsets */
    bool items_aligned; /* every offset of A and B there is a multiple of 16 bytes */
    const gemm_fusion *fusion; /* or NULL */
    bool transposed;           /* C is the caller's transposed, and the fusion is not */
    cl_mem moduli;             /* or NULL: C takes residues; see gemm_tile.cl */
    double room;               /* the bytes of workspace that it may lease */
} gemm_product;

/* The PRECISION of a program that meets this type. Integers too pass through floats. */
static inline clave_precision arithmetic_of(clave_precision type) {
    return sum_precision(type) == CLAVE_INT32 ? CLAVE_SINGLE : sum_precision(type);
}

/* Of one member. */
static inline double bytes_of(const clave_view *x) {
    return (double)x->rows * (double)x->cols * (double)type_bytes(x->precision);
}

/* Whether A and B are the same elements, as in a rank update. */
static inline bool is_one_operand(const gemm_product *product) {
    const clave_view *a = &product->a, *b = &product->b;
    return a->buffer == b->buffer && a->precision == b->precision && a->offset == b->offset &&
           a->rows == b->rows && a->row_stride == b->row_stride && a->col_stride == b->col_stride &&
           a->batch_stride == b->batch_stride && a->structure == CLAVE_GENERAL &&
           b->structure == CLAVE_GENERAL;
}

/* A triangular C is numbered in squares of so many tiles; 0 where all of its tiles are numbered. */
static inline int64_t gemm_tiles_a_square(const clave_view *c, int64_t tile_m, int64_t tile_n) {
    int64_t side = max64(tile_m, tile_n);
    int64_t other = min64(tile_m, tile_n);
    bool is_triangle = c->structure != CLAVE_GENERAL && c->rows == c->cols;
    return is_triangle && side % other == 0 ? side / other : 0;
}

/* The tiles that a launch numbers, in one member of the batch. */
static inline int64_t gemm_tile_count(const clave_view *c, int64_t tile_m, int64_t tile_n) {
    int64_t each = gemm_tiles_a_square(c, tile_m, tile_n);
    if (!each)
        return ceil_div(c->rows, tile_m) * ceil_div(c->cols, tile_n);
    int64_t squares = ceil_div(c->rows, max64(tile_m, tile_n));
    return squares * (squares + 1) / 2 * each;
}

/* The workspace for the sums of so many parts of k. */
static inline double gemm_part_bytes(const gemm_product *product, int64_t parts) {
    const clave_view *c = &product->c;
    return (double)c->rows * (double)c->cols * (double)c->batch * (double)parts *
           (double)type_bytes(product->precision);
}

/* The same for whole tiles and all parts but one, where the kernel adds them up itself; else 0. It
 * would take longer over more of them than a second launch does. */
static inline int64_t gemm_relay_bytes(const gemm_product *product, const gemm_tile *tile,
                                       int64_t parts) {
    enum { MOST_RELAYED = 8 };
    if (tile_kernels[tile->kernel].feed != FEED_TENSOR || parts < 2 || parts > MOST_RELAYED)
        return 0;
    double bytes = (double)gemm_tile_count(&product->c, tile->m, tile->n) *
                   (double)(product->c.batch * (parts - 1)) * tile->m * tile->n * sizeof(cl_float);
    return 2 * bytes <= WORKSPACE_FLOOR && 2 * bytes <= product->room ? (int64_t)bytes : 0;
}

static inline bool gemm_parts_fit(const gemm_product *product, int64_t parts, double room) {
    double bytes = gemm_part_bytes(product, parts);
    return bytes <= WORKSPACE_FLOOR && bytes <= room;
}

#endif
