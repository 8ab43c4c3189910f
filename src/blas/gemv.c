/* The kernels multiply by a band of a matrix. A general matrix is one such band. A triangular one
 * is the band beside its diagonal, and a symmetric one that band and its mirror image; their
 * diagonal is added last, when nothing reads x any more. */
#include "blas/gemv.h"

#include "blas/map.h"
#include "blas/scalar.h"
#include "blas/stream.h"
#include "blas/view.h"

enum { NO_DIAGONAL, STORED_DIAGONAL, UNIT_DIAGONAL };

enum {
    CPU_BLOCK_BYTES = 16384,    /* of sums, which stay in the first cache */
    CPU_GROUP_ELEMENTS = 65536, /* worth handing to another core */
    CPU_GROUPS_PER_UNIT = 4,
    CPU_LINES = 8,
    GPU_GROUPS_PER_UNIT = 16,
    GPU_NEIGHBOURS = 32 /* work-items that should read neighbouring elements */
};

typedef struct {
    cl_int rows, slices_log2, by_rows;
    cl_uint row_groups;
    cl_int splits, first_part;
} gemv_plan;

typedef struct {
    kernel_view view;
    gemv_plan plan;
} band;

static gemv_plan plan_for_cpu(const device_facts *facts, int64_t rows, int64_t length, bool by_rows,
                              int64_t sum_bytes) {
    double worth = (double)rows * (double)length / CPU_GROUP_ELEMENTS;
    int64_t most = (int64_t)facts->compute_units * CPU_GROUPS_PER_UNIT;
    int64_t groups = worth < (double)most ? (int64_t)worth + 1 : most;
    /* Long runs of memory are what a CPU reads fastest, so the lines are shared out first. */
    int64_t block = by_rows ? round_up(ceil_div(rows, groups), CPU_LINES) : rows;
    block = min64(block, CPU_BLOCK_BYTES / sum_bytes);
    int64_t splits = min64(ceil_div(groups, ceil_div(rows, block)), ceil_div(length, 256));
    return (gemv_plan){.rows = (cl_int)block, .splits = (cl_int)splits};
}

static gemv_plan plan_for_gpu(const device_facts *facts, const stream_kernel *found, int64_t rows,
                              int64_t length, bool by_rows) {
    int64_t items =
        (int64_t)facts->compute_units * knob("K_GROUPS", GPU_GROUPS_PER_UNIT) * found->group;
    int64_t useful = ceil_div(length, found->depth); /* work-items that a row keeps busy */
    int64_t slices = min64(ceil_div(items, rows), useful);
    if (by_rows)
        slices = min64(max64(slices, knob("K_SLICES", GPU_NEIGHBOURS)), useful);
    int64_t fewest_rows =
        by_rows ? 1 : INT64_C(1) << ceil_log2(min64(rows, knob("K_ROWS", GPU_NEIGHBOURS)));
    int slices_log2 = ceil_log2(min64(slices, max64(found->group / fewest_rows, 1)));
    /* A second launch must pay for itself. */
    int64_t turns = useful >> slices_log2;
    int64_t splits = turns <= knob("K_TURNS", 8)
                         ? 1
                         : min64(ceil_div(slices, INT64_C(1) << slices_log2), turns / 2);
    return (gemv_plan){.rows = (cl_int)(found->group >> slices_log2),
                       .slices_log2 = slices_log2,
                       .splits = (cl_int)splits};
}

static band plan_band(const device_facts *facts, const stream_kernel *found, const clave_view *a) {
    band result = {.view = to_kernel_view(a)};
    kernel_view *view = &result.view;
    if (a->structure != CLAVE_GENERAL)
        *(a->uplo == CLAVE_LOWER ? &view->above : &view->below) = -1;
    bool by_rows = view_by_rows(a);
    int64_t length = max64(min64(view->cols, view->below + view->above + 1), 1);
    int64_t sum_bytes = (int64_t)clave_element_bytes(sum_precision(a->precision));
    result.plan = found->group == 1 ? plan_for_cpu(facts, a->rows, length, by_rows, sum_bytes)
                                    : plan_for_gpu(facts, found, a->rows, length, by_rows);
    result.plan.by_rows = by_rows;
    result.plan.row_groups = (cl_uint)ceil_div(a->rows, result.plan.rows);
    return result;
}

static gemv_plan plan_finish(const stream_kernel *found, int64_t rows, int parts) {
    gemv_plan plan = {.rows = CPU_BLOCK_BYTES, .splits = parts};
    if (found->group > 1) {
        plan.slices_log2 = ceil_log2(min64(ceil_div(parts, 4), found->group));
        plan.rows = (cl_int)(found->group >> plan.slices_log2);
    }
    plan.rows = found->group > 1 ? plan.rows : (cl_int)min64(plan.rows, rows);
    plan.row_groups = (cl_uint)ceil_div(rows, plan.rows);
    return plan;
}

static void multiply(job *job, clave_scalar alpha_value, const clave_view *a, const clave_view *x,
                     clave_scalar beta_value, const clave_view *y) {
    clave_precision precision = a->precision;
    stream_program program = {"scalar stream gemv gemv_group", "scalar stream gemv gemv_cpu",
                              a->storage == CLAVE_PACKED, 8, 2};
    stream_kernel found = find_stream_kernel(job, &program, precision, "gemv");
    if (!found.kernel)
        return;
    bool mirrored = a->structure == CLAVE_SYMMETRIC || a->structure == CLAVE_HERMITIAN;
    clave_view mirror =
        clave_transposed(a->structure == CLAVE_HERMITIAN ? clave_conjugated(*a) : *a);
    band bands[] = {plan_band(job->facts, &found, a), plan_band(job->facts, &found, &mirror)};
    bands[1].plan.first_part = bands[0].plan.splits;
    int part_count = bands[0].plan.splits + (mirrored ? bands[1].plan.splits : 0);
    cl_int diagonal = a->structure == CLAVE_GENERAL ? NO_DIAGONAL
                      : a->unit_diagonal            ? UNIT_DIAGONAL
                                                    : STORED_DIAGONAL;
    size_t part_bytes = (size_t)a->rows * clave_element_bytes(sum_precision(precision));
    cl_mem parts =
        part_count > 1 || diagonal ? job_workspace(job, (size_t)part_count * part_bytes) : NULL;

    kernel_scalar alpha = to_kernel_scalar(precision, alpha_value);
    kernel_scalar beta = to_kernel_scalar(precision, beta_value);
    kernel_view x_view = to_kernel_view(x);
    kernel_view y_view = to_kernel_view(y);
    for (const band *b = bands; b <= bands + mirrored; b++)
        LAUNCH(job, found.kernel,
               line_of((int64_t)b->plan.row_groups * b->plan.splits, found.group), ARG(b->plan),
               SCALAR_ARG(alpha), ARG(a->buffer), ARG(b->view), ARG(x->buffer), ARG(x_view),
               SCALAR_ARG(beta), ARG(y->buffer), ARG(y_view), ARG(parts));
    if (!parts)
        return;
    found = find_stream_kernel(job, &program, precision, "gemv_finish");
    gemv_plan plan = plan_finish(&found, a->rows, part_count);
    LAUNCH(job, found.kernel, line_of(plan.row_groups, found.group), ARG(plan), ARG(diagonal),
           SCALAR_ARG(alpha), ARG(a->buffer), ARG(bands[0].view), ARG(x->buffer), ARG(x_view),
           SCALAR_ARG(beta), ARG(y->buffer), ARG(y_view), ARG(parts));
    job_return_workspace(job, parts);
}

void gemv_run(job *job, clave_scalar alpha, clave_view a, clave_view x, clave_scalar beta,
              clave_view y) {
    if (view_is_empty(&a))
        return;
    if (!scalar_is(a.precision, alpha, 0))
        multiply(job, alpha, &a, &x, beta, &y);
    else if (!scalar_is(a.precision, beta, 1))
        map_scale(job, beta, y, y);
}
