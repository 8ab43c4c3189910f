/* Large tiles run fastest, but a small product has too few of them to fill the device. This weighs
 * that against smaller tiles, and against cutting k into parts. A brief call waits for all of it,
 * so whatever cannot win is dropped early. */
#include "blas/gemm/model.h"

#include <math.h>

enum { MAX_PARTS = 512, MIN_PART_LENGTH = 64, PARTS_A_FOLLOW = 160 /* double their sum's time */ };
enum { RUN_WASTE_BYTES = 20 }; /* reading a short run of memory takes as long as so many more */

/* Each matrix passes once, and C twice where it is read. */
static double least_bytes(const gemm_product *product) {
    const clave_view *a = &product->a, *b = &product->b, *c = &product->c;
    double passes = (1 + (product->beta.re != 0)) * (c->structure == CLAVE_GENERAL ? 1 : 0.5);
    return bytes_of(a) * (double)(a->batch_stride ? c->batch : 1) +
           bytes_of(b) * (double)(b->batch_stride ? c->batch : 1) +
           bytes_of(c) * (double)c->batch * passes;
}

static double bytes_along_k(const clave_view *x, int64_t batch) {
    return x->col_stride == 1 ? bytes_of(x) * (double)(x->batch_stride ? batch : 1) : 0;
}

gemm_model gemm_model_of(const device_facts *facts, const tuning *set,
                         const gemm_product *product) {
    const device_profile *costs = &set->profile;
    double processors = processors_of(costs, facts->compute_units);
    double rate = costs->memory_gbps * processors;
    double along_k =
        bytes_along_k(&product->a, product->c.batch) + bytes_along_k(&product->b, product->c.batch);
    return (gemm_model){
        product,          costs,           processors, least_bytes(product) / rate, along_k / rate,
        .a.packed = true, .b.packed = true};
}

/* The larger, and somewhat more where they are close. */
static double soft_max(double x, double y) {
    return sqrt(sqrt(x * x * x * x + y * y * y * y));
}

static double step_nanoseconds(const gemm_product *product, const gemm_tile *tile) {
    return (is_complex(product->precision) ? 8.0 : 2.0) * tile->m * tile->n / tile->gflops;
}

/* A group waits for each step's copies, but for those that it has started ahead. They come four
 * times as soon from the cache, which holds what memory would pass in some ten starts. */
static double waiting_nanoseconds(const gemm_model *model, const gemm_tile *tile, int64_t steps) {
    double start = model->costs->start_ns;
    double latency = fmin(start / 4, start / 16 + model->memory_ns / 48);
    return (double)steps * latency / (tile->stages - 1);
}

/* The cache lines that tensor copies ask for, in each step of an average tile. They take 64 rows
 * across k, whether the tile has a use for them or not, and pay for lines that straddle the
 * cache's. */
static double lines_copied(const clave_view *x, gemm_reading r, int extent) {
    int64_t stride = r.packed ? 0 : r.along_k ? x->row_stride : x->col_stride;
    int64_t starts = (stride | (r.along_k ? 0 : extent)) * type_bytes(x->precision);
    double cost = starts % 32 ? 2.6 : starts % 128 ? 1.6 : 1;
    int64_t whole = x->rows / extent, rest = x->rows % extent;
    int64_t rows = r.along_k ? x->rows : whole * round_up(extent, 64) + round_up(rest, 64);
    return cost * (double)rows / (double)(whole + (rest > 0));
}

/* Its next tile loads behind the last. Copies that many groups make together come faster than the
 * cache's own rate. */
static double tensor_nanoseconds(const gemm_model *model, const gemm_tile *tile, double share,
                                 double work) {
    const gemm_product *product = model->product;
    double bytes = share * (double)(product->a.cols * type_bytes(product->a.precision)) *
                   (lines_copied(&product->a, model->a, tile->m) +
                    lines_copied(&product->b, model->b, tile->n));
    double busy = soft_max(work, bytes / (2.35 * model->costs->cache_gbps));
    return soft_max(busy + model->costs->start_ns, model->memory_ns);
}

/* Any other feed starts anew in each round of tiles. */
static double rounds_nanoseconds(const gemm_model *model, const gemm_tile *tile, int64_t rounds,
                                 int64_t steps, double work) {
    double busy = work + (double)rounds * model->costs->start_ns, memory = model->memory_ns;
    if (tile_kernels[tile->kernel].feed == FEED_ASYNC) {
        busy = soft_max(busy, waiting_nanoseconds(model, tile, rounds * steps));
        memory += model->along_k_ns * RUN_WASTE_BYTES /
                  (double)(tile->k * type_bytes(model->product->a.precision));
    }
    return soft_max(busy, memory);
}

/* What adding up the parts of k takes at least, in the kernel or in a second launch. */
static double least_for_parts(const gemm_model *model, bool is_relayed) {
    return is_relayed ? 0.9 * model->costs->start_ns : model->costs->follow_ns;
}

/* `share` is the tiles of C for each processor. */
static double nanoseconds(const gemm_model *model, const gemm_tile *tile, double share,
                          int64_t parts) {
    const gemm_product *product = model->product;
    const device_profile *costs = model->costs;
    /* The busiest processor's. Those left over after full rounds are dealt unevenly: the
     * processors that finish first take more than their share. */
    int64_t even = (int64_t)(share * (double)parts + 0.999999);
    int64_t rounds = ceil_div(even, tile->resident), left_over = even % tile->resident;
    double turns = (double)even;
    if (even > tile->resident)
        turns += (double)min64(left_over, 2 * (tile->resident - left_over)) / 2;
    /* Groups that run together hide each other's waits. */
    double pace = 0.75 + 0.25 * (double)min64(even, tile->resident) / tile->resident;
    int64_t steps = ceil_div(ceil_div(product->a.cols, parts), tile->k);
    double work =
        turns * (double)(steps * tile->k + tile->storing) * step_nanoseconds(product, tile) / pace;
    double time = tile_kernels[tile->kernel].feed == FEED_TENSOR
                      ? tensor_nanoseconds(model, tile, share, work)
                      : rounds_nanoseconds(model, tile, rounds, steps, work);
    if (parts == 1)
        return time;
    if (gemm_relay_bytes(product, tile, parts))
        return time + turns * (least_for_parts(model, true) +
                               (double)(parts - 1) * tile->m * tile->n * 4 / costs->cache_gbps);
    return time + least_for_parts(model, false) * (1 + (double)parts / PARTS_A_FOLLOW) +
           2 * gemm_part_bytes(product, parts) / (costs->cache_gbps * model->processors);
}

gemm_estimate gemm_estimate_of(const gemm_model *model, const gemm_tile *tile, double room,
                               double rival) {
    const gemm_product *product = model->product;
    double share = (double)gemm_tile_count(&product->c, tile->m, tile->n) *
                   (double)product->c.batch / model->processors;
    double arithmetic = share * (double)product->a.cols * step_nanoseconds(product, tile);
    if (arithmetic + model->costs->start_ns >= rival)
        return (gemm_estimate){1, INFINITY};
    gemm_estimate best = {1, nanoseconds(model, tile, share, 1)};
    double least_in_parts = soft_max(arithmetic + model->costs->start_ns, model->memory_ns) +
                            least_for_parts(model, tile_kernels[tile->kernel].feed == FEED_TENSOR);

    /* The counts worth trying are those that just fill each processor once, twice, and so on; or,
     * with more tiles than processors, the first few. */
    int64_t most = min64(MAX_PARTS, product->a.cols / MIN_PART_LENGTH);
    double fill = share < 2 ? 1 / share : 0.5;
    int64_t tried = 1;
    for (int turns = 1; turns <= 8 && least_in_parts < rival && least_in_parts < best.nanoseconds;
         turns++) {
        int64_t parts = min64((int64_t)(fill * turns + 1e-9), most);
        if (parts <= tried || !gemm_parts_fit(product, parts, room))
            continue;
        tried = parts;
        double time = nanoseconds(model, tile, share, parts);
        if (time < best.nanoseconds)
            best = (gemm_estimate){parts, time};
    }
    return best;
}

double gemm_packing_nanoseconds(const gemm_model *model, int launches, double bytes) {
    const device_profile *costs = model->costs;
    return launches * costs->launch_ns / 2.0 + 2 * bytes / (costs->memory_gbps * model->processors);
}
