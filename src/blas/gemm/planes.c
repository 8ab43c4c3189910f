#include "blas/gemm/planes.h"

#include "blas/gemm/pack.h"
#include "blas/scalar.h"
#include "blas/view.h"

#include <math.h>

enum { MIN_PIECE_LENGTH = 256 };

static int64_t step_bytes(const gemm_product *product) {
    return plane_column_bytes(product->a.rows) +
           (is_one_operand(product) ? 0 : plane_column_bytes(product->b.rows));
}

/* Planes take half as much again as their floats, so k goes in pieces that fit the workspace. 0
 * where none does. */
int64_t planes_length(const gemm_product *product, const gemm_tile *tile) {
    int64_t k = product->a.cols;
    int64_t fitting = (int64_t)product->room / step_bytes(product);
    int64_t longest = fitting / MIN_PIECE_LENGTH * MIN_PIECE_LENGTH;
    return longest > 0 ? round_up(ceil_div(k, ceil_div(k, longest)), tile->k) : 0;
}

static gemm_product piece_of(gemm_product whole, int64_t first, int64_t length) {
    length = min64(length, whole.a.cols - first);
    whole.room -= (double)(length * step_bytes(&whole));
    whole.a = view_block(whole.a, 0, first, whole.a.rows, length);
    whole.b = view_block(whole.b, 0, first, whole.b.rows, length);
    whole.beta = first ? SCALAR(1) : whole.beta;
    return whole;
}

/* C holds the sums between pieces, and the planes are a batch themselves. */
double planes_nanoseconds(const gemm_model *model, const gemm_tile *tile) {
    const gemm_product *product = model->product;
    int64_t length = planes_length(product, tile);
    if (!length || product->c.batch > 1 || product->c.precision != CLAVE_SINGLE ||
        product->fusion || product->a.structure != CLAVE_GENERAL ||
        product->b.structure != CLAVE_GENERAL)
        return INFINITY;
    gemm_product piece = piece_of(*product, 0, length);
    gemm_model of_piece = {&piece, model->costs, model->processors, .a.packed = true,
                           .b.packed = true};
    double cutting = gemm_packing_nanoseconds(model, 2, (double)(length * step_bytes(product)));
    return (double)ceil_div(product->a.cols, length) *
           (cutting + gemm_estimate_of(&of_piece, tile, piece.room, INFINITY).nanoseconds);
}

gemm_product planes_of(job *job, const gemm_product *whole, int64_t first, int64_t length) {
    gemm_product piece = piece_of(*whole, first, length);
    piece.a = pack_planes(job, piece.a);
    piece.b = is_one_operand(whole) ? piece.a : pack_planes(job, piece.b);
    return piece;
}
