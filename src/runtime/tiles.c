/* Most sizes are powers of two, so "at least" also means "a multiple of". */
#include "runtime/tiles.h"

#include "base/precision.h"

/* clang-format off */
const tile_rules tile_kernels[TILE_KERNEL_COUNT] = {
    [STAGED_FMA]    = {"staged_fma",    "hsdczbo", FEED_STAGED,  1,  0},
    [STAGED_MMA]    = {"staged_mma",    "ho",      FEED_STAGED, 32,  0},
    [STAGED_MFMA]   = {"staged_mfma",   "hsdczbo", FEED_STAGED, 64, 64},
    [STAGED_WMMA]   = {"staged_wmma",   "hbo",     FEED_STAGED, 32, 32},
    [STAGED_DPAS8]  = {"staged_dpas8",  "hbo",     FEED_STAGED,  8, 32},
    [STAGED_DPAS16] = {"staged_dpas16", "hbo",     FEED_STAGED, 16, 32},
    [ASYNC_FMA]     = {"async_fma",     "sdcz",    FEED_ASYNC,   1,  0},
    [ASYNC_MMA]     = {"async_mma",     "hdzbo",   FEED_ASYNC,  32,  0},
    [ASYNC_SPLIT]   = {"async_split",   "s",       FEED_ASYNC,  32,  0},
    [TENSOR_WGMMA]  = {"tensor_wgmma",  "hbo",     FEED_TENSOR, 32,  0},
    [TENSOR_SPLIT]  = {"tensor_split",  "s",       FEED_TENSOR, 32,  0},
};
/* clang-format on */

enum { MAX_SIDE = 512, MAX_GROUP = 512, MAX_SUM_BYTES = 512 /* in a work-item's registers */ };

int tile_group(const gemm_tile *t) {
    const tile_rules *rules = &tile_kernels[t->kernel];
    int feeders = rules->feed != FEED_TENSOR ? 0 : t->m >= 128 && t->n >= 128 ? 128 : 64;
    return t->m / t->item_m * (t->n / t->item_n) * t->slices * rules->lanes + feeders;
}

static bool is_side(int size) {
    return size > 0 && size <= MAX_SIDE && !(size & (size - 1));
}

/* Each warp takes 16 columns, and a step is one line of the swizzle. */
static bool suits_warpgroups(const gemm_tile *t, clave_precision type) {
    return t->m >= 32 && t->m <= 256 && t->m % 32 == 0 &&
           (t->n == 64 || t->n == 128 ||
            (t->n == 192 && t->m <= 192 && t->kernel != TENSOR_SPLIT)) &&
           t->k * type_bytes(type) == 128 && t->item_m == t->m && t->item_n == 16 &&
           t->stages >= 2 && t->slices == 1 && (t->kernel != TENSOR_SPLIT || t->m <= 128);
}

/* Multiply-adds read runs of 16 bytes, in patches of 8 by 4 work-items. A matrix unit takes blocks
 * of 16 rows. */
static bool suits_product(const gemm_tile *t, clave_precision type, int lanes) {
    int bytes = (int)scalar_bytes(type);
    int least = lanes > 1 ? 16 : 16 / bytes;
    return t->item_m >= least && t->item_n >= least && t->m >= t->item_m * (lanes > 1 ? 1 : 8) &&
           t->n >= t->item_n * (lanes > 1 ? 1 : 4) &&
           t->item_m * t->item_n * bytes <= lanes * MAX_SUM_BYTES;
}

bool tile_suits(const gemm_tile *t, clave_precision type) {
    const tile_rules *rules = &tile_kernels[t->kernel];
    if (t->stages < 1 || t->stages > 16 || !is_side(t->k) || !is_side(t->slices))
        return false;
    if (rules->feed == FEED_TENSOR)
        return suits_warpgroups(t, type);
    if (!is_side(t->m) || !is_side(t->n) || !is_side(t->item_m) || !is_side(t->item_n) ||
        !suits_product(t, type, rules->lanes))
        return false;
    int group = tile_group(t);
    int step = rules->step_bytes  ? rules->step_bytes / (int)type_bytes(type)
               : rules->lanes > 1 ? 32 / (int)type_bytes(real_precision(type))
                                  : 1;
    if (group > MAX_GROUP || group > t->m * t->n)
        return false;
    if (rules->feed == FEED_ASYNC) /* it reads one step ahead */
        return t->stages >= 2 && t->k >= 2 * step * t->slices;
    /* A group copies whole lines, and a matrix unit's narrow operands always in runs. */
    int copy = rules->lanes > 1 && type_bytes(type) < 4 ? 16 / (int)type_bytes(type) : 1;
    return t->stages <= 2 && t->slices == 1 && t->k >= step && t->k >= 4 && group * copy >= t->m &&
           group * copy >= t->n && group * copy >= t->k;
}
