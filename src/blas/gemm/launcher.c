#include "blas/gemm/launcher.h"

#include "blas/gemm/arguments.h"
#include "blas/gemm/cpu.h"
#include "blas/gemm/dots.h"
#include "blas/gemm/pack.h"
#include "blas/gemm/planes.h"
#include "blas/gemm/proof.h"
#include "blas/gemm/recall.h"
#include "blas/gemm/tensor_maps.h"

#include <math.h>

enum { CROWDED_BYTES = 256 /* of a work-item's sums */, DIRECT_COLUMNS = 4 };

static void define_operand(program_spec *spec, const char *const names[3], const gemm_candidate *c,
                           gemm_reading r) {
    define(spec, names[0], c->any_layout ? -1 : r.along_k);
    define(spec, names[1], c->any_layout ? 1 : r.copy);
    define(spec, names[2], r.conjugate && c->tile->kernel != STAGED_FMA); /* which finds out */
}

static void define_tile(program_spec *spec, const device_facts *facts, const gemm_product *product,
                        const gemm_candidate *c) {
    static const char *const a_names[] = {"A_ALONG_K", "A_COPY", "A_CONJUGATE"};
    static const char *const b_names[] = {"B_ALONG_K", "B_COPY", "B_CONJUGATE"};
    const gemm_tile *t = c->tile;
    define(spec, "TILE_M", t->m);
    define(spec, "TILE_N", t->n);
    define(spec, "TILE_K", t->k);
    define(spec, "ITEM_M", t->item_m);
    define(spec, "ITEM_N", t->item_n);
    define(spec, "STAGES", t->stages);
    define(spec, "SLICES", t->slices);
    define(spec, "ROUNDS", c->rounds);
    gemm_readings r = c->readings;
    if (gemm_keeps_layout(t, product, &r)) {
        define(spec, "KEEPS_LAYOUT", 1);
        r.a.copy = r.b.copy = sizeof(cl_float4) / sizeof(cl_float);
    }
    define_operand(spec, a_names, c, r.a);
    define_operand(spec, b_names, c, r.b);
    int64_t item_bytes = (int64_t)t->item_m * t->item_n * type_bytes(product->precision);
    define(spec, "CROWDED", facts->capability && item_bytes <= CROWDED_BYTES);
    if (facts->capability && c->kernel->instructions)
        define(spec, "CAPABILITY", facts->capability);
    gemm_define_lanes(spec, facts);
    const tile_rules *rules = &tile_kernels[t->kernel];
    if (rules->feed == FEED_TENSOR)
        define(spec, "COUNTS_IN_INTS", 1);
    if (rules->step_bytes) {
        define(spec, "ARCHITECTURE", facts->architecture);
        define(spec, "LANES", rules->lanes);
        define(spec, "STEP_BYTES", rules->step_bytes);
    }
}

void gemm_specify(program_spec *spec, const job *job, const gemm_product *product,
                  const gemm_candidate *candidate) {
    *spec = (program_spec){.files = candidate->kernel->files, .gated = job->gate != NULL};
    gemm_define_product(spec, job->facts, product);
    if (candidate->tile)
        define_tile(spec, job->facts, product, candidate);
    else if (candidate->kernel == &gemm_cpu_kernel)
        gemm_cpu_define(spec, job, product);
    else if (candidate->kernel == &gemm_dots_kernel)
        gemm_dots_define(spec, job->facts, product);
}

/* Where loops are limited, k is cut until they fit. Adding up the parts takes turns too. */
static int64_t least_parts(job *job, const gemm_product *product, const gemm_tile *t) {
    int64_t step_turns = (int64_t)t->k * (2 * t->item_m * t->item_n + t->item_m + t->item_n + 8);
    int64_t parts = least_shares(job->facts, ceil_div(product->a.cols, t->k), step_turns);
    job_check(job, check_turns(job->facts, "A", 3 * parts));
    return max64(parts, ceil_div(product->a.cols, INT32_MAX)); /* the kernel counts in an int */
}

static bool launch_tiles(job *job, kernel *kernel, const gemm_product *product,
                         const gemm_candidate *c, int64_t parts) {
    const gemm_tile *t = c->tile;
    gemm_cut cut = {t->m, t->n, t->k, max64(parts, least_parts(job, product, t)),
                    .group = tile_group(t)};
    if (tile_kernels[t->kernel].feed != FEED_TENSOR)
        return gemm_launch(job, kernel, product, cut);
    cut.relay_bytes = gemm_relay_bytes(product, t, cut.parts);
    cl_int relays = cut.relay_bytes > 0;
    double tasks =
        (double)gemm_tile_count(&product->c, t->m, t->n) * (double)(product->c.batch * cut.parts);
    cut.workers = (int64_t)(relays ? tasks : fmin(tasks, job->facts->compute_units * t->resident));
    tensor_maps maps = tensor_maps_of(product, t, &c->readings);
    cut.more[0] = ARG(maps);
    cut.more[1] = ARG(relays);
    return gemm_launch(job, kernel, product, cut);
}

static bool launch_direct(job *job, kernel *kernel, const gemm_product *product, int64_t group) {
    const clave_view *c = &product->c;
    int64_t groups = ceil_div(c->rows * ceil_div(c->cols, DIRECT_COLUMNS) * c->batch, group);
    return gemm_launch(job, kernel, product,
                       (gemm_cut){c->rows, c->cols, 1, 1, group, .workers = groups});
}

static void return_copies(job *job, const gemm_product *copied, const gemm_product *original) {
    if (copied->a.buffer != original->a.buffer)
        job_return_workspace(job, copied->a.buffer);
    if (copied->b.buffer != original->b.buffer && copied->b.buffer != copied->a.buffer)
        job_return_workspace(job, copied->b.buffer);
}

static bool launch_planes(job *job, kernel *kernel, const gemm_product *product,
                          const gemm_candidate *c) {
    int64_t length = planes_length(product, c->tile);
    bool launched = true;
    for (int64_t first = 0; launched && first < product->a.cols; first += length) {
        gemm_product piece = planes_of(job, product, first, length);
        gemm_model model = gemm_model_of(job->facts, &job->device->tuning, &piece);
        int64_t parts = gemm_estimate_of(&model, c->tile, piece.room, INFINITY).parts;
        launched = launch_tiles(job, kernel, &piece, c, parts);
        return_copies(job, &piece, product);
    }
    return launched;
}

static bool launch(job *job, kernel *kernel, const gemm_product *product, const gemm_candidate *c) {
    if (c->kernel == &gemm_dots_kernel)
        return gemm_dots_launch(job, kernel, product);
    if (!c->tile)
        return c->kernel == &gemm_cpu_kernel ? gemm_cpu_launch(job, kernel, product)
                                             : launch_direct(job, kernel, product, c->group);
    return c->tile->kernel == TENSOR_SPLIT
               ? launch_planes(job, kernel, product, c)
               : launch_tiles(job, kernel, product, c, c->estimate.parts);
}

static clave_view copy_for(job *job, gemm_reading r, clave_view x) {
    return !r.packed   ? x
           : r.along_k ? clave_transposed(pack(job, clave_transposed(x)))
                       : pack(job, x);
}

static bool pack_and_launch(job *job, kernel *kernel, const gemm_product *product,
                            const gemm_candidate *c) {
    if (!c->readings.packs)
        return launch(job, kernel, product, c);
    gemm_product copied = *product;
    copied.room -= c->readings.packed_bytes;
    copied.a = copy_for(job, c->readings.a, product->a);
    if (!c->readings.shares_copy)
        copied.b = copy_for(job, c->readings.b, product->b);
    else
        copied.b =
            product->a.conjugate == product->b.conjugate ? copied.a : clave_conjugated(copied.a);
    bool launched = launch(job, kernel, &copied, c);
    return_copies(job, &copied, product);
    return launched;
}

/* Gives the status of the last refusal, where no candidate ran. A refusal is remembered only once a
 * later candidate has run, which shows that the driver as such is well. */
static clave_status try_in_turn(job *job, const gemm_product *product, uint64_t passed_over,
                                clave_status last) {
    gemm_candidate c;
    if (!gemm_recall(job->device, product, passed_over, &c))
        return last != CLAVE_OK ? last
                                : fail(CLAVE_UNSUPPORTED, "",
                                       "the tuning file's only kernel cannot take this product");
    program_spec spec;
    gemm_specify(&spec, job, product, &c);
    kernel *kernel = job_special_kernel(job, &spec, "gemm");
    bool fits = kernel && c.group <= kernel->max_group;
    bool is_usable =
        fits && (!c.kernel->needs_proof || gemm_is_proven(job, kernel, &spec, product, &c));
    if (job->status != CLAVE_OK || (is_usable && pack_and_launch(job, kernel, product, &c)))
        return job->status;
    last = !kernel ? CLAVE_BUILD_FAILED : fits ? CLAVE_OPENCL_FAILED : last;
    clave_status status = try_in_turn(job, product, passed_over | c.bit, last);
    if (status == CLAVE_OK && (!kernel || fits))
        program_refuse(job->device, &spec);
    return status;
}

void gemm_launch_best(job *job, gemm_product *product) {
    double operands = bytes_of(&product->a) + bytes_of(&product->b) + bytes_of(&product->c);
    product->room =
        workspace_allowed(operands * (double)product->c.batch) - (double)job_workspace_bytes(job);
    job_check(job, try_in_turn(job, product, 0, CLAVE_OK));
}
