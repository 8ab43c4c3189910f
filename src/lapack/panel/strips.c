/* Launches the cpu path's kernels. One factors a panel for each member of a batch. The other takes
 * a large matrix through a step of Cholesky or LU: it keeps all cores busy during a panel, and a
 * launch costs a CPU's driver as much as a small panel does. */
#include "blas/strip.h"
#include "lapack/panel/panel.h"
#include "lapack/swap.h"

/* As in look_ahead.cl. */
typedef struct {
    cl_long last_at, next_at, workers_at;
    cl_long last_cols, next_cols, slab_cols;
    cl_long lead_cols;
} step_plan;

enum {
    WIDTH = 32,
    LEAST_WIDTH = 8,
    CACHED_BYTES = 1 << 20, /* of a panel, which each column's passes go over */
    STEP = 64,
    FEW_CORES = 4, /* they finish an update no sooner than a panel that is twice as wide */
    SLAB = 96,     /* a multiple of every strip, and of the columns of a block of sums */
    SLABS_A_CORE = 3,
    PAGE = 4096
};

/* Its sums fill half of the vector registers, and an update's three quarters. */
static int64_t block_of(const device_facts *facts) {
    return facts->vector_bytes == 64 ? 8 : 4;
}

static int64_t update_cols(const device_facts *facts) {
    return block_of(facts) / 2 * 3;
}

static int64_t packed_bytes(const factoring *f, int64_t rows, int64_t cols) {
    int64_t strip = strip_length(f->job->facts, f->a.precision);
    int64_t pitch = round_up(cols, block_of(f->job->facts)) + 1;
    return round_up(((rows + cols + strip) * pitch + strip) * element_bytes(f->a.precision), PAGE);
}

#define FILES(kind, more) "scalar strip matrix panel strips " kind "_cpu strips_kernel" more

static kernel *kernel_for(const factoring *f, bool looks_ahead) {
    static const char *const files[][2] = {
        [CHOLESKY] = {FILES("cholesky", ""), FILES("cholesky", " look_ahead")},
        [LU] = {FILES("lu", ""), FILES("lu", " look_ahead")},
        [QR] = {FILES("qr", "")}};
    program_spec spec = {.files = files[f->kind][looks_ahead], .precision = f->a.precision};
    define_lanes(&spec, f->job->facts, f->a.precision);
    define(&spec, "IS_CHOLESKY", f->kind == CHOLESKY);
    define(&spec, "BLOCK", block_of(f->job->facts));
    if (looks_ahead) {
        define(&spec, "SLAB", SLAB);
        define(&spec, "COLS", update_cols(f->job->facts));
    }
    return job_special_kernel(f->job, &spec, looks_ahead ? "look_ahead" : "factor_panel");
}

static void launch(factoring *f, const panel_plan *plan, int64_t first, int64_t cols) {
    kernel_panel panel = panel_at(f, first, cols);
    cl_long worker_bytes = packed_bytes(f, panel.a.rows, cols);
    int64_t workers = min64(f->a.batch, 4 * (int64_t)f->job->facts->compute_units);
    workers = max64(min64(workers, share_of_workspace(&f->a) / worker_bytes), 1);
    cl_mem memory = job_workspace(f->job, (size_t)(workers * worker_bytes));
    LAUNCH(f->job, plan->kernel, line_of(workers, 1), PANEL_ARGS(f, panel), ARG(memory),
           ARG(worker_bytes));
    job_return_workspace(f->job, memory);
}

panel_plan plan_strips(factoring *f, int64_t rows) {
    /* With many cores, the launches of QR's updates cost more than a wider panel does. */
    bool is_wide = f->kind == QR && f->a.batch == 1 && f->job->facts->compute_units > FEW_CORES;
    int64_t width = is_wide ? 2 * WIDTH : WIDTH;
    while (width > LEAST_WIDTH && width * rows * element_bytes(f->a.precision) > CACHED_BYTES)
        width /= 2;
    /* The copy of a very tall panel might outgrow a narrow matrix. */
    if (packed_bytes(f, rows, min64(width, f->a.cols)) > 4 * share_of_workspace(&f->a))
        return (panel_plan){0};
    return (panel_plan){launch, kernel_for(f, false), .width = width};
}

/* Two packed panels take turns in the memory. */
static void take_steps(const factoring *f, kernel *kernel, int64_t width) {
    job *job = f->job;
    int64_t cores = job->facts->compute_units, panel_bytes = packed_bytes(f, f->a.rows, width);
    int64_t slab_bytes = width * SLAB * element_bytes(f->a.precision);
    cl_mem memory = job_workspace(job, (size_t)(2 * (panel_bytes + cores * slab_bytes)));
    cl_mem taken = job_zeros(job, 2 * sizeof(cl_uint));
    step_plan plan = {.next_at = panel_bytes, .workers_at = 2 * panel_bytes};
    for (int64_t first = 0;;) {
        int64_t next = first + plan.last_cols, unit = update_cols(job->facts);
        plan.next_cols = min64(width, min64(f->a.rows, f->a.cols) - next);
        plan.slab_cols = round_up(ceil_div(f->a.cols - next, SLABS_A_CORE * cores), unit);
        plan.slab_cols = min64(max64(plan.slab_cols, unit * 2), SLAB / 2);
        plan.lead_cols = job->facts->is_cpu && cores > FEW_CORES ? unit : width;
        kernel_panel panel = panel_at(f, first, f->a.cols - first);
        int64_t workers = next ? min64(2 * cores, ceil_div(width, plan.lead_cols) +
                                                      ceil_div(f->a.cols - next, plan.slab_cols))
                               : 1;
        LAUNCH(job, kernel, line_of(workers, 1), PANEL_ARGS(f, panel), ARG(memory), ARG(plan),
               ARG(taken));
        if (!plan.next_cols)
            break;
        first = next;
        plan =
            (step_plan){plan.next_at, plan.last_at, plan.workers_at, .last_cols = plan.next_cols};
    }
    job_return_workspace(job, taken);
    job_return_workspace(job, memory);
}

bool factor_looking_ahead(factoring *f) {
    const device_facts *facts = f->job->facts;
    int64_t width = facts->compute_units > FEW_CORES ? STEP : 2 * STEP;
    int64_t length = min64(f->a.rows, f->a.cols);
    if (facts->path != PATH_CPU || f->kind == QR || length < 2 * width ||
        f->a.batch >= max64(facts->compute_units, 2) ||
        packed_bytes(f, f->a.rows, width) > 2 * share_of_workspace(&f->a))
        return false;
    kernel *kernel = kernel_for(f, true);
    for (int64_t i = 0; kernel && i < f->a.batch; i++) {
        factoring one = {f->job, f->kind, view_members(f->a, i, 1), view_members(f->results, i, 1),
                         .info = view_members(f->info, i, 1)};
        take_steps(&one, kernel, width);
    }
    if (kernel && f->kind == LU)
        swap_rows(f->job,
                  &(swaps){.a = columns_of(f->a, 0, length), .pivots = f->results, .stair = width});
    return kernel != NULL;
}
