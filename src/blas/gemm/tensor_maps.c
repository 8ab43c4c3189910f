/* The host does not know a buffer's address. So every map starts at address 0 and has two more
 * axes, along which the kernel gives the low and the high bits of a matrix's as coordinates. */
#include "blas/gemm/tensor_maps.h"

_Static_assert(sizeof(tensor_map) == 128, "the chip's size");

enum { FOUR_AXES = 3 << 4, TWO_BYTES = 1 << 7, SWIZZLE_128 = 3 << 13 };
enum { LINE_BYTES = 128, UNIT_BITS = 4, LOW_BITS = 32, HIGH_BITS = 25 };

static tensor_map map_of(int64_t bytes, int64_t length, int64_t lines, int64_t line_stride,
                         int64_t box_lines) {
    uint64_t units = (uint64_t)(line_stride * bytes) >> UNIT_BITS;
    return (tensor_map){.format = FOUR_AXES | (bytes == 2 ? TWO_BYTES : 0) | SWIZZLE_128,
                        .strides = {(cl_uint)units, 1, 1 << (LOW_BITS - UNIT_BITS)},
                        .high_strides = (cl_uint)(units >> 32) & 0xf,
                        .sizes = {(cl_uint)length - 1, (cl_uint)lines - 1,
                                  (1 << (LOW_BITS - UNIT_BITS)) - 1, (1 << HIGH_BITS) - 1},
                        .box = {(cl_uchar)(LINE_BYTES / bytes - 1), (cl_uchar)(box_lines - 1)}};
}

/* Lines that lie outside an operand are slow to fill with zeros, and their sums are dropped. So
 * where one box takes all of a tile's lines, the last tile has a smaller one. */
static void describe(tensor_map maps[2], const clave_view *x, bool along_k, int extent, int step) {
    int64_t bytes = type_bytes(x->precision);
    const int64_t boxes[] = {extent, (x->rows - 1) % extent + 1};
    for (int i = 0; i < 2; i++)
        maps[i] = along_k ? map_of(bytes, x->cols, x->rows, x->row_stride, boxes[i])
                          : map_of(bytes, x->rows, x->cols, x->col_stride, step);
}

tensor_maps tensor_maps_of(const gemm_product *product, const gemm_tile *tile,
                           const gemm_readings *readings) {
    tensor_maps maps;
    describe(maps.at[0], &product->a, readings->a.along_k, tile->m, tile->k);
    describe(maps.at[1], &product->b, readings->b.along_k, tile->n, tile->k);
    return maps;
}
