#include "blas/gemm/reading.h"

#include "blas/gemm/kernels.h"
#include "blas/gemm/pack.h"
#include "blas/view.h"

enum {
    RUN_BYTES = 16,
    SECTOR_BYTES = 32,
    LINE_BYTES = 128,
    ALIGNING_USES = 4608,
    SMALL_ITEM = 32, /* sums, which leave registers for whole runs of the operands */
    PACKING_USE_BYTES = 6 << 10,
    PACKING_BYTES = 6 << 20,
    SHORT_LINE = 64, /* padding would multiply the size of shorter ones */
    /* With fewer terms, a split's own error would stand out against that of the sum. */
    MIN_SPLIT_LENGTH = 256
};

static bool lies_along_k(const clave_view *x) {
    if (x->row_stride == 1)
        return x->col_stride == 1 && x->rows == 1;
    return x->col_stride == 1 || abs64(x->col_stride) < abs64(x->row_stride);
}

/* Whether every line is contiguous, and starts on a multiple of 16 bytes. */
static bool has_runs(const gemm_product *product, const clave_view *x, bool along_k) {
    int64_t line_stride = along_k ? x->row_stride : x->col_stride;
    int64_t bits = x->offset | line_stride | (x->batch > 1 ? x->batch_stride : 0);
    return (along_k ? x->col_stride : x->row_stride) == 1 && product->items_aligned &&
           bits * type_bytes(x->precision) % RUN_BYTES == 0;
}

/* A load that straddles the end of a line reads on towards the next, which must lie ahead.
 * The staged feed also reads the first run of any operand. */
static bool may_straddle(const tile_rules *rules, const clave_view *x, bool along_k) {
    return rules->feed != FEED_STAGED || (along_k ? x->cols * type_bytes(x->precision) >= RUN_BYTES
                                                  : x->col_stride > 0 && x->cols > 1);
}

static bool has_tensor_map(const clave_view *x) {
    clave_view first = view_members(*x, 0, 1);
    return x->row_stride > 0 && x->col_stride > 0 && x->batch_stride >= 0 && !view_repeats(&first);
}

/* Only multiply-adds through registers take anything. No other feed moves a single narrow element,
 * and a warpgroup cannot transpose bytes. */
static bool can_read(const tile_rules *rules, const clave_view *x, bool along_k, bool runs) {
    int64_t bytes = type_bytes(x->precision);
    switch (rules->feed) {
    case FEED_STAGED: return runs || rules->lanes == 1 || bytes >= 4;
    case FEED_ASYNC: return runs || (bytes >= 4 && (x->row_stride == 1 || x->col_stride == 1));
    default: return runs && has_tensor_map(x) && (along_k || bytes > 1);
    }
}

/* A kernel that transposes as it goes loses more by that than packing costs, if each element is
 * used often enough. */
static bool is_worth_turning(gemm_liking likes, const clave_view *x, bool along_k, int64_t uses) {
    int64_t bytes = type_bytes(x->precision);
    return likes == (along_k ? LIKES_OUTER : LIKES_K) && uses * bytes >= PACKING_USE_BYTES &&
           x->rows * x->cols * bytes >= PACKING_BYTES;
}

/* Tensor copies of lines that start in the middle of a sector take over twice as long. */
static bool is_worth_aligning(const tile_rules *rules, const clave_view *x, bool along_k,
                              int64_t uses) {
    int64_t bytes = type_bytes(x->precision), stride = along_k ? x->row_stride : x->col_stride;
    return rules->feed == FEED_TENSOR && stride * bytes % SECTOR_BYTES && uses >= ALIGNING_USES &&
           x->rows * x->cols * bytes >= PACKING_BYTES &&
           (along_k ? x->cols : x->rows) * bytes > SHORT_PACKED_BYTES;
}

static int copy_of(const tile_rules *rules, const gemm_product *product, const clave_view *x,
                   bool along_k, bool runs) {
    bool transposes = rules->feed == FEED_ASYNC && rules->lanes == 1 && along_k;
    clave_precision held = rules->lanes == 1 ? product->precision : x->precision;
    return runs && !transposes ? RUN_BYTES / (int)type_bytes(held) : 1;
}

static bool read_operand(tile_kernel kernel, const gemm_product *product, const clave_view *x,
                         int64_t uses, gemm_reading *r) {
    const tile_rules *rules = &tile_kernels[kernel];
    bool needs_k = rules->feed == FEED_TENSOR && type_bytes(x->precision) == 1;
    bool along_k = lies_along_k(x);
    bool runs = x->cols == 0 || (has_runs(product, x, along_k) && may_straddle(rules, x, along_k));
    bool expands = x->structure != CLAVE_GENERAL && x->cols > 0;
    bool turns = is_worth_turning(gemm_tiled_kernels[kernel].likes, x, along_k, uses);
    bool must_pack = expands || !can_read(rules, x, along_k, runs);
    bool is_wanted = must_pack || turns || is_worth_aligning(rules, x, along_k, uses);
    bool can_pack = is_wanted && (expands || (!product->items && !view_repeats(x)));
    if (can_pack) {
        bool is_short = min64(x->rows, x->cols) < SHORT_LINE;
        along_k = turns      ? !along_k
                  : is_short ? x->cols > x->rows
                             : needs_k || (along_k && !expands);
    }
    *r = (gemm_reading){can_pack, along_k, runs || can_pack,
                        copy_of(rules, product, x, along_k, runs || can_pack),
                        x->conjugate && is_complex(x->precision) && !can_pack};
    return (can_pack || !must_pack) && (along_k || !needs_k);
}

/* Kernels other than the plainest count in ints, and tensor maps are of one array. */
static bool takes(tile_kernel kernel, const gemm_product *product) {
    const clave_view *c = &product->c;
    int64_t k = product->a.cols;
    if (kernel == STAGED_FMA)
        return true;
    /* Only three planes keep every product as well as a float does. */
    bool may_split = product->math == CLAVE_MATH_SPLIT ||
                     (product->math == CLAVE_MATH_AUTO && kernel == TENSOR_SPLIT);
    if (product->a.precision != product->b.precision || k > INT32_MAX / 2 ||
        (gemm_tiled_kernels[kernel].splits && (!may_split || k < MIN_SPLIT_LENGTH)))
        return false;
    return tile_kernels[kernel].feed != FEED_TENSOR ||
           (!product->items && k > 0 && max64(max64(c->rows, c->cols), c->batch) <= INT32_MAX / 2);
}

static void count_copy(gemm_readings *readings, gemm_reading r, const clave_view *x) {
    if (!r.packed)
        return;
    clave_view lines = r.along_k ? clave_transposed(*x) : *x;
    readings->packs++;
    readings->packed_bytes +=
        (double)packed_bytes(&lines) * (double)(x->batch_stride ? x->batch : 1);
}

bool gemm_read(tile_kernel kernel, const gemm_product *product, gemm_readings *readings) {
    *readings = (gemm_readings){.a.copy = 1, .b.copy = 1};
    if (!takes(kernel, product))
        return false;
    if (kernel == TENSOR_SPLIT) /* planes.c cuts them up, however they lie */
        return true;
    if (!read_operand(kernel, product, &product->a, product->c.cols, &readings->a) ||
        !read_operand(kernel, product, &product->b, product->c.rows, &readings->b))
        return false;
    count_copy(readings, readings->a, &product->a);
    readings->shares_copy = readings->a.packed && is_one_operand(product);
    if (readings->shares_copy)
        readings->b.conjugate =
            is_complex(product->precision) && product->a.conjugate != product->b.conjugate;
    else
        count_copy(readings, readings->b, &product->b);
    return true;
}

/* Transposing copies move single elements, which small tiles cannot hide. */
bool gemm_keeps_layout(const gemm_tile *tile, const gemm_product *product,
                       const gemm_readings *readings) {
    const gemm_reading *a = &readings->a, *b = &readings->b;
    int step_bytes = tile->k * (int)sizeof(cl_float);
    return tile->kernel == ASYNC_FMA && product->precision == CLAVE_SINGLE && a->along_k &&
           b->along_k && a->has_runs && b->has_runs && tile->item_m * tile->item_n <= SMALL_ITEM &&
           step_bytes >= max64(LINE_BYTES, INT64_C(2) * RUN_BYTES * tile->slices);
}

/* As the products' PITCH, and gemm_wgmma_feed.cl's BYTES_HELD. */
static int64_t operand_bytes(const gemm_tile *t, const gemm_product *product, bool along_k,
                             int64_t extent) {
    const tile_rules *rules = &tile_kernels[t->kernel];
    int64_t bytes = type_bytes(product->a.precision);
    if (t->kernel == TENSOR_SPLIT)
        return t->k * plane_column_bytes(round_up(extent, 64));
    if (rules->feed == FEED_TENSOR)
        return (along_k ? extent : round_up(extent, 64)) * t->k * bytes;
    if (rules->lanes == 1)
        return (extent * type_bytes(product->precision) + RUN_BYTES) * t->k;
    if (rules->step_bytes)
        return extent * t->k * bytes + RUN_BYTES * (along_k ? extent : t->k);
    int64_t padding = bytes < 4 ? 0 : along_k ? 4 * bytes * extent : INT64_C(2) * RUN_BYTES * t->k;
    return extent * t->k * bytes + padding;
}

int64_t gemm_stage_bytes(const gemm_tile *tile, const gemm_product *product,
                         const gemm_readings *readings) {
    if (gemm_keeps_layout(tile, product, readings))
        return (int64_t)tile->stages * (tile->m + tile->n) *
               (tile->k * (int)sizeof(cl_float) + RUN_BYTES);
    return tile->stages * (operand_bytes(tile, product, readings->a.along_k, tile->m) +
                           operand_bytes(tile, product, readings->b.along_k, tile->n));
}
