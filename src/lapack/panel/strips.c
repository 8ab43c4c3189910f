/* Launches the cpu path's kernels. One factors a panel for each member of a batch. The other takes
 * a large matrix through a step: it keeps all cores busy during a panel, and a launch costs a CPU's
 * driver as much as a small panel does. */
#include "blas/strip.h"
#include "lapack/panel/panel.h"
#include "lapack/swap.h"

/* As in look_ahead.cl. */
typedef struct {
    cl_long last_at, next_at, workers_at, worker_bytes;
    cl_long last_cols, next_cols, slab_cols;
    cl_long lead_cols;
} step_plan;

enum {
    WIDTH = 64,
    LEAST_WIDTH = 8,
    CACHED_BYTES = 1 << 20, /* of a panel, which each block's passes go over */
    FEW_CORES = 4,
    LONG_SIDE = 1536,
    TALLEST = 8, /* rows for each column */
    SLAB = 96,   /* a multiple of every strip, and of the columns of a block of sums */
    SLABS_A_CORE = 6,
    PAGE = 4096
};

/* Its sums fill half of the vector registers, and an update's three quarters. */
static int64_t block_of(const device_facts *facts) {
    return facts->vector_bytes == 64 ? 8 : 4;
}

static int64_t update_cols(const device_facts *facts) {
    return block_of(facts) / 2 * 3;
}

/* Slabs are multiples of the columns that an update takes at once. */
static int64_t slab_unit(const factoring *f) {
    const device_facts *facts = f->job->facts;
    return f->a.col_stride == 1 && !is_complex(f->a.precision)
               ? max64(strip_length(facts, f->a.precision), block_of(facts))
               : update_cols(facts);
}

static int64_t packed_bytes(const factoring *f, int64_t rows, int64_t cols) {
    int64_t strip = strip_length(f->job->facts, f->a.precision);
    int64_t pitch = round_up(cols, block_of(f->job->facts)) + 1;
    int64_t strips = (rows + strip) * pitch;
    int64_t top = f->kind == CHOLESKY ? 0 : cols * (pitch + strip) + strip;
    return round_up((strips + top) * element_bytes(f->a.precision), PAGE);
}

#define PANEL(kind) "scalar strip matrix panel strips strips_block " kind "_cpu strips_kernel"
#define STEP(kind) PANEL(kind) " slab " kind "_slab look_ahead"

static kernel *kernel_for(const factoring *f, bool takes_steps) {
    static const char *const files[][2] = {[CHOLESKY] = {PANEL("cholesky"), STEP("cholesky")},
                                           [LU] = {PANEL("lu"), STEP("lu")},
                                           [QR] = {PANEL("qr"), STEP("qr")}};
    program_spec spec = {.files = files[f->kind][takes_steps], .precision = f->a.precision};
    define_lanes(&spec, f->job->facts, f->a.precision);
    define(&spec, "IS_CHOLESKY", f->kind == CHOLESKY);
    define(&spec, "IS_LU", f->kind == LU);
    define(&spec, "BLOCK", block_of(f->job->facts));
    if (takes_steps) {
        define(&spec, "SLAB", SLAB);
        define(&spec, "COLS", update_cols(f->job->facts));
    }
    return job_special_kernel(f->job, &spec, takes_steps ? "look_ahead" : "factor_panel");
}

static void launch(factoring *f, const panel_plan *plan, int64_t first, int64_t cols) {
    kernel_panel panel = panel_at(f, first, cols);
    cl_long worker_bytes = packed_bytes(f, panel.a.rows, cols);
    int64_t workers = min64(f->a.batch, 4 * (int64_t)f->job->facts->compute_units);
    workers = max64(min64(workers, 4 * share_of_workspace(&f->a) / worker_bytes), 1);
    cl_mem memory = job_workspace(f->job, (size_t)(workers * worker_bytes));
    LAUNCH(f->job, plan->kernel, line_of(workers, 1), PANEL_ARGS(f, panel), ARG(memory),
           ARG(worker_bytes));
    job_return_workspace(f->job, memory);
}

/* One core factors a small matrix sooner than several launches do. Where each core has a member
 * of its own, only the cache sets a limit. */
static bool is_one_panel(const factoring *f, int64_t rows, int64_t cols) {
    static const int64_t small_bytes[] = {
        [CHOLESKY] = 512 << 10, [LU] = 128 << 10, [QR] = 320 << 10};
    int64_t most = f->a.batch >= f->job->facts->compute_units ? CACHED_BYTES : small_bytes[f->kind];
    return rows * min64(rows, cols) <= most / element_bytes(f->a.precision);
}

panel_plan plan_strips(factoring *f, int64_t rows) {
    int64_t width = WIDTH, cols = f->a.cols - (f->a.rows - rows);
    while (width > LEAST_WIDTH && width * rows * element_bytes(f->a.precision) > CACHED_BYTES)
        width /= 2;
    if (is_one_panel(f, rows, cols))
        width = max64(width, min64(rows, cols));
    /* The copy of a very tall panel might outgrow a narrow matrix. */
    if (packed_bytes(f, rows, min64(width, f->a.cols)) > 4 * share_of_workspace(&f->a))
        return (panel_plan){0};
    return (panel_plan){launch, kernel_for(f, false), .width = width};
}

/* QR keeps a panel's transpose too, and a slab's sums beside its rows. */
static int64_t copies_of(const factoring *f) {
    return f->kind == QR ? 2 : 1;
}

/* Two packed panels take turns in the memory. */
static void take_steps(const factoring *f, kernel *kernel, int64_t width) {
    job *job = f->job;
    int64_t cores = job->facts->compute_units;
    int64_t panel_bytes = copies_of(f) * packed_bytes(f, f->a.rows, width);
    int64_t slab_bytes = copies_of(f) * width * SLAB * element_bytes(f->a.precision);
    cl_mem memory = job_workspace(job, (size_t)(2 * (panel_bytes + cores * slab_bytes)));
    cl_mem taken = job_zeros(job, 2 * sizeof(cl_uint));
    step_plan plan = {
        .next_at = panel_bytes, .workers_at = 2 * panel_bytes, .worker_bytes = slab_bytes};
    int64_t unit = slab_unit(f);
    for (int64_t first = 0;;) {
        int64_t next = first + plan.last_cols;
        plan.next_cols = min64(width, min64(f->a.rows, f->a.cols) - next);
        plan.slab_cols = round_up(ceil_div(f->a.cols - next, SLABS_A_CORE * cores), unit);
        plan.slab_cols = min64(plan.slab_cols, round_up(SLAB / 2, unit));
        plan.lead_cols = job->facts->is_cpu && cores > FEW_CORES ? unit : width;
        kernel_panel panel = panel_at(f, first, f->a.cols - first);
        int64_t workers = next ? min64(2 * cores, ceil_div(width, plan.lead_cols) +
                                                      ceil_div(f->a.cols - next, plan.slab_cols))
                               : 1;
        LAUNCH(job, kernel, line_of(workers, 1), PANEL_ARGS(f, panel), ARG(memory), ARG(plan),
               ARG(taken));
        if (!plan.next_cols || next + plan.next_cols == f->a.cols)
            break;
        first = next;
        plan = (step_plan){plan.next_at, plan.last_at, plan.workers_at, slab_bytes,
                           .last_cols = plan.next_cols};
    }
    job_return_workspace(job, taken);
    job_return_workspace(job, memory);
}

/* Few cores finish a long update no sooner than a panel of twice the width, though QR's must fit a
 * slab. Many cores finish a brief one sooner than QR's panel. */
static int64_t step_width(const factoring *f, int64_t length) {
    bool are_few = f->job->facts->compute_units <= FEW_CORES, is_long = length >= LONG_SIDE;
    if (f->kind == QR)
        return are_few || is_long ? WIDTH : WIDTH / 2;
    return are_few && is_long ? 2 * WIDTH : WIDTH;
}

/* A tall panel outgrows the cache, which only a long update hides. */
static bool looks_ahead(const factoring *f, int64_t width) {
    const device_facts *facts = f->job->facts;
    const clave_view *a = &f->a;
    int64_t bytes = packed_bytes(f, a->rows, width);
    return facts->path == PATH_CPU && min64(a->rows, a->cols) >= 2 * width &&
           a->batch < max64(facts->compute_units, 2) && !is_one_panel(f, a->rows, a->cols) &&
           (bytes <= 2 * (int64_t)CACHED_BYTES || a->rows <= TALLEST * a->cols) &&
           copies_of(f) * bytes <= 2 * share_of_workspace(a);
}

bool factor_looking_ahead(factoring *f) {
    int64_t length = min64(f->a.rows, f->a.cols);
    int64_t width = step_width(f, length);
    if (!looks_ahead(f, width))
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
