#include "blas/gemv/gemv_plan.h"

#include "base/precision.h"

#include <math.h>

enum {
    CPU_BLOCK_BYTES = 16384,    /* of sums, which stay in the first cache */
    CPU_GROUP_ELEMENTS = 65536, /* worth handing to another core */
    CPU_GROUPS_PER_UNIT = 16,
    CPU_LINES = 8,
    CPU_SHORTEST_SHARE = 64, /* of a row: each share costs a part to write and read */

    GPU_TURN_BYTES = 64, /* that a work-item loads at once */
    GPU_RUN_BYTES = 128, /* shorter reads waste the memory's time */
    GPU_NEIGHBOURS = 32, /* work-items that should read one run of memory */
    GPU_RELAY_TURNS = 4, /* take as long as a relay, or as the profile's start of a tile */
    GPU_MOST_TURNS = 8,  /* along rows: short groups end together */
    NVIDIA_MOST_TURNS = 16,
    GPU_PARTS_PER_ITEM = 4,
    GPU_RELAYED_PER_ITEM = 8, /* more take the last group longer than a second launch */

    CACHED_ROWS = 64
};

/* Its blocks of rows run on from one member of a batch into the next. */
static gemv_plan make_plan(band_shape shape, int64_t rows, int slices_log2, int64_t splits) {
    return (gemv_plan){.stage = splits > 1 ? MAKE_PARTS : WHOLE_SUMS,
                       .mirrored = shape.mirrored,
                       .bundled = shape.bundled,
                       .rows = (cl_int)rows,
                       .slices_log2 = slices_log2,
                       .by_rows = shape.by_rows,
                       .row_groups = (cl_uint)ceil_div(shape.rows * shape.batch, rows),
                       .splits = (cl_int)max64(splits, 1),
                       .batch = shape.batch};
}

/* A CPU's blocks lie within a member, and a group takes the same block of several small ones. */
static gemv_plan make_cpu_plan(band_shape shape, int64_t rows, int64_t splits) {
    gemv_plan plan = make_plan(shape, rows, 0, splits);
    plan.members = (cl_int)max64(CPU_GROUP_ELEMENTS / rows / (shape.length + CPU_LINES), 1);
    plan.row_groups = (cl_uint)(ceil_div(shape.rows, rows) * ceil_div(shape.batch, plan.members));
    return plan;
}

/* For each member. */
static int64_t cpu_groups(const device_facts *facts, band_shape shape) {
    double worth = (double)shape.rows * (double)shape.length / CPU_GROUP_ELEMENTS;
    int64_t most = ceil_div((int64_t)facts->compute_units * CPU_GROUPS_PER_UNIT, shape.batch);
    return (int64_t)fmin(worth + 1, (double)most);
}

/* The rows of one of at least `blocks` even blocks, whose sums fit a work-item's room. */
static int64_t cpu_block(band_shape shape, int64_t blocks) {
    int64_t most = CPU_BLOCK_BYTES / scalar_bytes(shape.precision);
    return round_up(ceil_div(shape.rows, max64(blocks, ceil_div(shape.rows, most))), CPU_LINES);
}

/* Long runs of memory are what a CPU reads fastest, so whole lines are shared out first. */
static gemv_plan plan_for_cpu(const device_facts *facts, band_shape shape) {
    int64_t groups = cpu_groups(facts, shape);
    bool is_narrow = shape.length * CPU_LINES < shape.rows;
    int64_t block = cpu_block(shape, shape.by_rows || shape.mirrored || is_narrow ? groups : 1);
    if (shape.mirrored) /* the image is then read from the second cache */
        block =
            min64(block, round_up(max64(CPU_GROUP_ELEMENTS / 2 / shape.length, 2 * shape.length),
                                  CPU_LINES));
    int64_t splits = groups / ceil_div(shape.rows, block);
    return make_cpu_plan(shape, block, min64(splits, shape.length / CPU_SHORTEST_SHARE));
}

/* The most slices that a group can hold while `width` work-items still take neighbouring rows. */
static int64_t most_slices(const stream_kernel *found, band_shape shape, int64_t width) {
    int64_t needed =
        shape.by_rows ? 1 : min64(width, ceil_div(shape.rows * shape.batch, found->lanes));
    return max64(found->group >> ceil_log2(needed), 1);
}

/* Along a row, more slices read longer runs of memory, but each costs as much as a few loads.
 * NVIDIA's first cache keeps what a short run leaves of a line, so there the two are balanced. */
static int64_t least_slices(const job *job, const stream_kernel *found, band_shape shape,
                            int64_t turns, int64_t run) {
    if (job->facts->path != PATH_NVIDIA)
        return max64(turns / GPU_MOST_TURNS, run);
    int64_t square = shape.bundled ? shape.length / 2 : shape.length / found->lanes / 4;
    return max64(turns / NVIDIA_MOST_TURNS, (int64_t)sqrt((double)square));
}

/* Rows get as many slices as fill the device once. A group holds those that it can while its reads
 * stay long; long rows that need more are split between groups. */
static gemv_plan plan_for_gpu(const job *job, const stream_kernel *found, band_shape shape) {
    int64_t down = shape.bundled ? BUNDLE : shape.by_rows ? 1 : found->lanes; /* rows an item */
    int64_t along = shape.bundled ? max64(found->lanes, 16 / scalar_bytes(shape.precision))
                                  : found->depth * found->lanes / down; /* of each, in a turn */
    int64_t all_rows = shape.rows * shape.batch, useful = ceil_div(shape.length, along);
    int64_t items = processor_count(job) * bytes_in_flight(job) / GPU_TURN_BYTES;
    int64_t load_bytes = found->lanes * (int64_t)clave_element_bytes(shape.precision);
    int64_t run = min64(GPU_RUN_BYTES / load_bytes, GPU_NEIGHBOURS);
    /* Down columns, halves take so many registers that fewer groups fit. Complex doubles take more
     * still, and run in waves, which should be short. */
    items /= !shape.by_rows && found->lanes * scalar_bytes(shape.precision) > 16 ? 2 : 1;
    int64_t waves = !shape.by_rows && shape.precision == CLAVE_COMPLEX_DOUBLE ? 2 : 1;
    int64_t wanted = max64(waves * items / ceil_div(all_rows, down), 1);
    int64_t room = most_slices(found, shape, run);
    bool split = wanted >= 2 * room && useful > GPU_RELAY_TURNS * room;
    if (split)
        room = most_slices(found, shape, GPU_NEIGHBOURS);
    if (shape.by_rows)
        wanted = max64(wanted, least_slices(job, found, shape, useful, run));

    int slices_log2 = floor_log2(min64(min64(wanted, useful), room));
    int64_t rows = (found->group >> slices_log2) * down, turns = useful >> slices_log2;
    int64_t splits = split ? min64(items / found->group / ceil_div(all_rows, rows), turns) : 1;
    int64_t relayed = rows <= found->group ? GPU_RELAYED_PER_ITEM * found->group / rows : 1;
    const device_profile *profile = &job->device->tuning.profile;
    if (turns / relayed * profile->start_ns <= (int64_t)GPU_RELAY_TURNS * profile->follow_ns)
        splits = min64(splits, relayed);
    splits = max64(splits, least_shares(job->facts, turns << shape.mirrored, STREAM_INNER_TURNS));
    gemv_plan plan = make_plan(shape, rows, slices_log2, splits);
    if (splits > 1 && splits <= relayed)
        plan.stage = RELAY_PARTS;
    return plan;
}

gemv_plan plan_band(const job *job, const stream_kernel *found, band_shape shape) {
    return found->group == 1 ? plan_for_cpu(job->facts, shape) : plan_for_gpu(job, found, shape);
}

gemv_plan plan_triangle(const device_facts *facts, const stream_kernel *found, band_shape shape) {
    int64_t cpu_tiles = (int64_t)sqrt((double)cpu_groups(facts, shape));
    int64_t side = found->group == 1 ? cpu_block(shape, cpu_tiles) : found->group / 2;
    int64_t tiles = ceil_div(shape.rows, side);
    gemv_plan plan = make_plan(shape, side, 0, tiles);
    plan.stage = MAKE_PARTS;
    plan.row_groups = (cl_uint)(tiles * (tiles + 1) / 2);
    return plan;
}

gemv_plan plan_parts(const stream_kernel *found, band_shape shape, int parts) {
    int slices_log2 = ceil_log2(min64(ceil_div(parts, GPU_PARTS_PER_ITEM), found->group));
    gemv_plan plan = found->group == 1
                         ? make_cpu_plan(shape, cpu_block(shape, 1), parts)
                         : make_plan(shape, found->group >> slices_log2, slices_log2, parts);
    plan.stage = ADD_PARTS;
    return plan;
}

bool is_read_once(const job *job, band_shape shape) {
    const device_profile *profile = &job->device->tuning.profile;
    double elements = (double)shape.rows * (double)shape.rows * (double)shape.batch;
    double bytes_a_ns = (double)profile->cache_gbps * (double)processor_count(job);
    return shape.rows > CACHED_ROWS && elements * (double)clave_element_bytes(shape.precision) >
                                           bytes_a_ns * profile->follow_ns;
}
