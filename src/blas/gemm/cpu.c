/* GEMM's cpu path. Each tile of C packs its own operands, so tiles are as large as will still keep
 * every core busy. Cores take them from a counter: a driver deals out a few groups unevenly. */
#include "blas/gemm/cpu.h"

#include "blas/gemm/arguments.h"
#include "blas/gemm/pack.h"
#include "blas/strip.h"
#include "blas/view.h"

#include <math.h>

/* As in gemm_cpu.cl. */
typedef struct {
    cl_long tile_m, tile_n, grain, depth, leaves_a, leaves_b;
    cl_long b_at, sums_at, worker_bytes, workers;
    kernel_source a, b;
} schedule;

enum {
    LEAST_TASK = 1 << 19, /* multiply-adds: less takes no longer than waking a core */
    KEPT_SIDE = 512,      /* of a tile whose sums are kept apart from C */
    LONGEST_SIDE = 1 << 20,
    FREE_SCRATCH = 48 << 20, /* allowed to any product, and more than one worker can need */
    MOST_ROWS_IN_PLACE = 256,
    LONGEST_STEP_IN_PLACE = 256, /* bytes */
    LEAST_STREAMED_ROWS = 128,
    CACHED_BYTES = 4 << 20,
    STREAMS = 16,              /* columns of A at once; twice that where arithmetic hides them */
    STREAMED_TILE = 256 << 10, /* bytes of C, which every pass updates in the second-level cache */
    PAGE = 4096,
    EDGE_BYTES = 128
};

static gemm_cpu_parameters blocking_for(const job *job, const gemm_product *product) {
    const tuning *set = &job->device->tuning;
    clave_precision precision =
        product->a.precision == CLAVE_HALF ? CLAVE_HALF : product->precision;
    gemm_cpu_parameters b = tuned_values(set, TUNABLE_GEMM_CPU, precision).gemm_cpu;
    if (job->facts->vector_bytes == 64 && !is_tuned(set, TUNABLE_GEMM_CPU, precision)) {
        b.cols *= 2; /* AVX-512 has twice as many registers, and its cores a larger cache */
        b.rows *= 2;
    }
    if (job->facts->has_neon && !is_tuned(set, TUNABLE_GEMM_CPU, precision))
        b.cols = 10; /* 20 sums keep four pipes busy; 24 spill */
    b.rows = (int)round_up(b.rows, strip_length(job->facts, precision));
    return b;
}

/* Only a plain C of the sums' own type can hold them between steps of k, and strips go only to its
 * adjacent rows. */
static bool keeps_sums(const gemm_product *product, int64_t parts) {
    return product->fusion || product->a.precision == CLAVE_INT8 ||
           product->c.precision != product->precision || product->c.row_stride != 1 || parts > 1;
}

int64_t gemm_cpu_tasks(const device_facts *facts, const gemm_product *product) {
    const clave_view *c = &product->c;
    double work = (double)c->rows * (double)c->cols * (double)c->batch *
                  (double)(product->a.cols + 8) * (double)scalar_bytes(product->precision) / 4;
    bool uneven = c->structure != CLAVE_GENERAL;
    int64_t wanted = (int64_t)facts->compute_units * (uneven ? 4 : 2);
    return work < (double)(wanted * LEAST_TASK) ? max64((int64_t)(work / LEAST_TASK), 1) : wanted;
}

/* Of one member's A and B, whose elements may coincide. */
static int64_t input_bytes(const gemm_product *product) {
    clave_view a = view_members(product->a, 0, 1), b = view_members(product->b, 0, 1);
    return min64(a.rows * a.cols, view_span(&a)) * type_bytes(a.precision) +
           min64(b.rows * b.cols, view_span(&b)) * type_bytes(b.precision);
}

/* Packing A does not pay where few columns use it, least of all when it comes from memory. */
static bool leaves_a(const gemm_product *product, gemm_cpu_parameters b) {
    const clave_view *a = &product->a;
    bool is_cached = view_span(a) * type_bytes(a->precision) <= CACHED_BYTES;
    int64_t most_blocks = is_cached ? 2 : is_complex(a->precision) ? 3 : 6;
    return a->row_stride == 1 && a->rows >= LEAST_STREAMED_ROWS && a->structure == CLAVE_GENERAL &&
           !(a->conjugate && is_complex(a->precision)) && product->b.structure == CLAVE_GENERAL &&
           product->c.cols <= most_blocks * b.cols;
}

/* Cuts the longest side until there are tasks enough, in a number that the cores share evenly. A
 * triangular operand's side is spared, because cutting it gives tasks of unequal length. */
static gemm_cut cut_of(const job *job, const gemm_product *product, gemm_cpu_parameters b,
                       int64_t all_tasks) {
    const device_facts *facts = job->facts;
    const clave_view *c = &product->c;
    bool kept = keeps_sums(product, 1);
    int64_t down = ceil_div(c->rows, kept ? KEPT_SIDE : LONGEST_SIDE);
    if (leaves_a(product, b))
        down = max64(down, c->rows * c->cols / (STREAMED_TILE / scalar_bytes(product->precision)));
    int64_t across = ceil_div(c->cols, kept ? min64(KEPT_SIDE, b.width) : b.width);
    int64_t parts = 1;
    int64_t wanted = ceil_div(all_tasks, c->batch);
    for (;;) {
        int64_t tasks = down * across * parts;
        if (tasks >= wanted &&
            (tasks >= 4 * wanted || tasks % min64(wanted, facts->compute_units) == 0))
            break;
        int64_t rows = c->rows / down;
        int64_t cols = c->cols / across;
        if (max64(rows, cols) < KEPT_SIDE && product->a.cols / parts > 16 * max64(rows, cols) &&
            gemm_parts_fit(product, parts + 1, product->room))
            parts++;
        else if (rows * (product->b_clip ? 8 : 1) > cols * (product->a_clip ? 8 : 1))
            down++;
        else
            across++;
    }
    return (gemm_cut){round_up(ceil_div(c->rows, down), strip_length(facts, product->precision)),
                      round_up(ceil_div(c->cols, across), b.cols), 1, parts, .group = 1};
}

/* Packing B does not pay where few rows use it, unless its steps of k lie far apart. */
static bool leaves_b(const gemm_product *product, gemm_cut cut) {
    const clave_view *b = &product->b;
    int64_t bytes = type_bytes(b->precision);
    return b->precision == product->precision && b->structure == CLAVE_GENERAL &&
           !(b->conjugate && is_complex(b->precision)) && cut.tile_m <= MOST_ROWS_IN_PLACE &&
           abs64(b->col_stride) * bytes <= LONGEST_STEP_IN_PLACE;
}

static schedule schedule_of(const gemm_product *product, gemm_cut cut, gemm_cpu_parameters b) {
    int64_t bytes = scalar_bytes(product->precision);
    int64_t depth = min64(b.depth, product->a.cols + 1);
    schedule plan = {.tile_m = cut.tile_m,
                     .tile_n = cut.tile_n,
                     .a = to_kernel_source(&product->a),
                     .b = to_kernel_source(&product->b)};
    plan.b_at = round_up(min64(b.rows, cut.tile_m) * depth * bytes, PAGE);
    plan.worker_bytes = plan.b_at + round_up(cut.tile_n * depth * bytes, PAGE);
    if (keeps_sums(product, cut.parts)) {
        plan.sums_at = plan.worker_bytes;
        plan.worker_bytes += round_up(cut.tile_m * (cut.tile_n + b.cols) * bytes, PAGE);
    }
    plan.worker_bytes += EDGE_BYTES;
    plan.leaves_a = leaves_a(product, b);
    plan.leaves_b = !plan.leaves_a && leaves_b(product, cut);
    plan.depth = !plan.leaves_a ? b.depth : product->c.cols <= b.cols ? STREAMS : 2 * STREAMS;
    return plan;
}

int64_t gemm_cpu_groups(const device_facts *facts, int64_t tasks) {
    int64_t cores = min64(tasks, facts->compute_units);
    return cores > 1 ? 2 * cores : 1;
}

/* The first groups to start do all the work. Their memory stays under A's and B's. */
static int64_t workers_for(const device_facts *facts, const gemm_product *product, int64_t tasks,
                           int64_t worker_bytes, double left) {
    int64_t room = max64(input_bytes(product), (int64_t)fmin(left, FREE_SCRATCH));
    return min64(min64(tasks, facts->compute_units), max64(room / worker_bytes, 1));
}

void gemm_cpu_define(program_spec *spec, const job *job, const gemm_product *product) {
    gemm_cpu_parameters b = blocking_for(job, product);
    define_lanes(spec, job->facts, product->precision);
    define(spec, "COLS", b.cols);
    define(spec, "ROWS", b.rows);
    define(spec, "DEPTH", b.depth);
}

bool gemm_cpu_launch(job *job, kernel *kernel, const gemm_product *product) {
    gemm_cpu_parameters b = blocking_for(job, product);
    int64_t tasks = gemm_cpu_tasks(job->facts, product);
    int64_t groups = gemm_cpu_groups(job->facts, tasks);
    gemm_cut cut = cut_of(job, product, b, tasks);
    if (job->call->side_by_side > 1) { /* other calls keep the other cores busy */
        int64_t fewer = ceil_div(tasks, min64(job->call->side_by_side, tasks));
        gemm_cut coarse = cut_of(job, product, b, fewer);
        if (coarse.parts == cut.parts) { /* or it would round differently */
            cut = coarse;
            tasks = fewer;
        }
    }
    schedule plan = schedule_of(product, cut, b);
    double left = product->room - (cut.parts > 1 ? gemm_part_bytes(product, cut.parts) : 0);
    plan.workers = workers_for(job->facts, product, tasks, plan.worker_bytes, left);
    plan.grain = ceil_div(product->c.batch, 64 * plan.workers);
    cl_mem memory = job_workspace(job, (size_t)(plan.workers * plan.worker_bytes));
    cl_mem taken = groups > 1 && memory ? job_upload(job, &(cl_uint2){0}, sizeof(cl_uint2)) : NULL;
    cut.workers = groups;
    cut.more[0] = ARG(plan);
    cut.more[1] = ARG(memory);
    cut.more[2] = ARG(taken);
    bool launched = gemm_launch(job, kernel, product, cut);
    if (taken)
        clReleaseMemObject(taken);
    job_return_workspace(job, memory);
    return launched;
}
