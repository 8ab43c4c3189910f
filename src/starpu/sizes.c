#include "starpu/sizes.h"

#include "base/integers.h"
#include "base/precision.h"
#include "runtime/tuning.h"
#include "starpu/faults.h"
#include "starpu/world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char precisions[] = "sdcz";

enum { WORKSPACE_SHARE = 8, WORKSPACE_TILES = 4 };

/* With so many, a block of sums is about six tiles a side, and each upload serves three products.
 */
enum { GOOD_SLOTS = 48 };

/* However many devices wait for a task, a tile keeps this side, and a quarter of the profile's. */
enum { SMALL_TILE = 256, SHRINKING = 4 };

/* Tiles along a side, for each device along it: so that a triangle's work is spread evenly; or else
 * so that the device computes while most of them are still on their way. */
enum { TILES_FOR_BALANCE = 8, TILES_FOR_OVERLAP = 4 };

/* A side is a multiple of the kernels' blocks. Rounding up further only shortens the last tile, and
 * so leaves more work to the ranks that do not have it. */
enum { CPU_STEP = 32, GPU_STEP = 128 };

bool is_tiled_precision(clave_precision precision) {
    return type_of(precision)->bytes && strchr(precisions, (int)precision);
}

static double best_gflops(const device_profile *profile, clave_precision precision) {
    const tile_list *list = &profile->tiles[profile_index(precision)];
    int best = 1;
    for (const gemm_tile *tile = list->at; tile < list->at + list->count; tile++)
        if (!is_split(tile->kernel) && tile->gflops > best)
            best = tile->gflops;
    return best;
}

/* A task should last a hundred times what it costs to start. A CPU device's threads take longer to
 * wake, and its worker sleeps between polls. */
void limit_tiles_by_profile(cl_device_id id, common_limits *common) {
    clave_device_info info;
    tuning *set = malloc(sizeof *set);
    if (!set)
        fault(CLAVE_NO_MEMORY, "the host is out of memory");
    else if (clave_succeeds(clave_describe_device(id, &info))) {
        tuning_load((tuned_device){info.name, info.family}, set, &(tuning_fault){0});
        bool is_cpu = strncmp(info.family, "cpu", 3) == 0;
        common->tile_step = min64(common->tile_step, is_cpu ? CPU_STEP : GPU_STEP);
        double seconds = is_cpu ? 0.02 : 0.002;
        double processors = processors_of(&set->profile, info.compute_units);
        for (int i = 0; precisions[i]; i++) {
            clave_precision precision = (clave_precision)precisions[i];
            double flops = seconds * processors * best_gflops(&set->profile, precision) * 1e9;
            double side = cbrt(flops / (is_complex(precision) ? 8 : 2));
            int64_t power = INT64_C(1) << ceil_log2((int64_t)(side / M_SQRT2));
            common->tiles[i] = min64(common->tiles[i], max64(power, SMALL_TILE));
        }
    }
    free(set);
}

int64_t slots_allowed(int64_t slot_bytes) {
    int64_t all = engine.common.device_bytes / slot_bytes;
    return all - max64(ceil_div(all, WORKSPACE_SHARE), WORKSPACE_TILES);
}

int64_t bytes_for_slots(int64_t slots, int64_t slot_bytes) {
    return (slots + max64(ceil_div(slots, WORKSPACE_SHARE - 1), WORKSPACE_TILES)) * slot_bytes;
}

static int64_t tile_size(clave_precision precision, int64_t size, int rank_count, bool is_even) {
    if (!engine.is_running || !is_tiled_precision(precision))
        return 0;
    size = min64(max64(size, 1), INT32_MAX);
    int64_t largest = engine.common.tiles[strchr(precisions, (int)precision) - precisions];
    int64_t smallest = max64(largest / SHRINKING, SMALL_TILE);
    int64_t elements =
        engine.common.device_bytes / bytes_for_slots(GOOD_SLOTS, type_bytes(precision));
    largest = min64(largest, max64((int64_t)sqrt((double)elements), 16));
    int64_t step = largest >= 1024 ? GPU_STEP : largest >= SMALL_TILE ? GPU_STEP / 2 : 16;
    step = min64(step, engine.common.tile_step);
    largest -= largest % step;

    int64_t devices = (rank_count > 0 ? rank_count : world.count) * engine.common.devices;
    int64_t side = (int64_t)ceil(sqrt((double)devices));
    int64_t wanted = side * (is_even || devices == 1 ? TILES_FOR_OVERLAP : TILES_FOR_BALANCE);
    int64_t count = max64(ceil_div(size, largest), min64(wanted, ceil_div(size, smallest)));
    return round_up(ceil_div(size, count > side ? round_up(count, side) : count), step);
}

int64_t clave_starpu_tile_size(clave_precision precision, int64_t size, int rank_count) {
    return tile_size(precision, size, rank_count, false);
}

int64_t clave_starpu_gemm_tile_size(clave_precision precision, int64_t size, int rank_count) {
    return tile_size(precision, size, rank_count, true);
}
