#include "fft/limits.h"

#include "base/integers.h"

#include <math.h>

/* A line in slices takes the largest group, and no more of each work-item's registers than others.
 */
enum { SLICED_GROUP = 1024, SLICED_ITEM_BYTES = 128 };

/* By path, in single and in double precision. */
static const struct {
    int max_radix, max_prime;
    int64_t item_points, max_group, good_points;
    double sector_cost; /* with small tiles, the group that reads the next sector runs alongside */
    double brief_share; /* of a launch's time at the memory's speed; computing roots takes longer */
} preferences[][2] = {
    [PATH_PORTABLE] = {{16, 13, 16, 256, 4096, 1.25, 0.075}, {16, 13, 16, 256, 2048, 1.25, 0.075}},
    [PATH_CPU] = {{8, 31, 0, 1, 32768, 1.75, 0}, {8, 31, 0, 1, 16384, 1.75, 0}},
    [PATH_NVIDIA] = {{16, 73, 32, 512, 8192, 1.75, 0.6}, {16, 37, 16, 512, 4096, 1.75, 0.6}},
};

fft_limits fft_limits_of(const device_facts *facts, bool is_double, int64_t reserved_bytes) {
    kernel_path path = facts->path;
    int64_t local_bytes = local_room(facts);
    fft_limits limits = {
        .path = path,
        .lanes = path == PATH_CPU ? facts->vector_bytes / (is_double ? 8 : 4) : 1,
        .point_bytes = is_double ? 16 : 8,
        .local_bytes = local_bytes - reserved_bytes,
        .max_group = min64(facts->max_group, preferences[path][is_double].max_group),
        .compute_units = facts->compute_units,
        .max_radix = preferences[path][is_double].max_radix,
        .few_registers = path == PATH_CPU && facts->vector_bytes < 64 && !facts->has_neon,
        .max_prime = preferences[path][is_double].max_prime,
        .item_points = preferences[path][is_double].item_points,
        .sector_cost = preferences[path][is_double].sector_cost,
        .copy_work = path == PATH_CPU ? 50 : 130,
    };
    /* A fifth of the tile is left for padding. */
    limits.max_points = limits.local_bytes / limits.point_bytes * 4 / 5;
    if (path != PATH_CPU &&
        !reserved_bytes) { /* a callback may have room for 512 work-items only */
        limits.sliced_group = min64(facts->max_group, SLICED_GROUP);
        limits.sliced_points = min64(4 * limits.max_points,
                                     limits.sliced_group * SLICED_ITEM_BYTES / limits.point_bytes);
    }
    /* From 3^11 on, a line could need more than FFT_MAX_STAGES. */
    int64_t line_points = path == PATH_CPU ? 1 << 17 : limits.max_group * limits.item_points;
    limits.max_points = min64(limits.max_points, limits.lanes * line_points);
    limits.good_points = min64(limits.max_points, preferences[path][is_double].good_points);
    return limits;
}

/* The rate of arithmetic is that of the plain GEMM. Where it is very low, passes must still count.
 */
void fft_apply_profile(fft_limits *limits, const device_profile *profile) {
    enum { LEAST_WORK = 64 };
    bool is_double = limits->point_bytes == 16;
    double points_per_ns = profile->memory_gbps / (2.0 * (double)limits->point_bytes);
    limits->brief_points =
        (int64_t)(preferences[limits->path][is_double].brief_share * profile->launch_ns *
                  points_per_ns * processors_of(profile, limits->compute_units));
    const tile_list *tiles =
        &profile->tiles[profile_index(is_double ? CLAVE_DOUBLE : CLAVE_SINGLE)];
    int plain = tiles_find(tiles, STAGED_FMA);
    if (limits->path != PATH_CPU && plain >= 0)
        limits->copy_work = fmax(tiles->at[plain].gflops / 2.0 / points_per_ns, LEAST_WORK);
}
