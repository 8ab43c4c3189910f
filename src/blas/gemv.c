/* The kernels multiply by a band of a matrix. A general matrix is one such band. A triangular one
 * is the band beside its diagonal, and a symmetric one that band and its mirror image; their
 * diagonal is added last, when nothing reads x any more. */
#include "blas/gemv.h"

#include "blas/map.h"
#include "blas/scalar.h"
#include "blas/stream.h"
#include "blas/view.h"

enum { WHOLE_SUMS, MAKE_PARTS, ADD_PARTS, ADD_PARTS_AND_DIAGONAL, ADD_PARTS_AND_X };
enum { BANDED = 1, CURVED = 2, BY_ROWS = 4 };

enum {
    CPU_BLOCK_BYTES = 16384,    /* of sums, which stay in the first cache */
    CPU_GROUP_ELEMENTS = 65536, /* worth handing to another core */
    CPU_GROUPS_PER_UNIT = 16,
    CPU_LINES = 8,
    CPU_SHORTEST_SHARE = 64, /* of a row: each share costs a part to write and read */
    GPU_ITEMS_PER_UNIT = 1024,
    GPU_SECTOR_BYTES = 32,
    GPU_NEIGHBOURS = 32,   /* work-items that should read one run of memory */
    GPU_TURNS_UNSPLIT = 16 /* take less time than a second launch */
};

typedef struct {
    cl_int stage, rows, slices_log2, by_rows;
    cl_uint row_groups;
    cl_int splits, first_part;
} gemv_plan;

typedef struct {
    stream_kernel found;
    kernel_view view;
    gemv_plan plan;
} band;

typedef struct {
    int64_t rows, length; /* of the longest row */
    bool by_rows;
    clave_precision precision;
} band_shape;

static gemv_plan plan_for_cpu(const device_facts *facts, band_shape shape) {
    double worth = (double)shape.rows * (double)shape.length / CPU_GROUP_ELEMENTS;
    int64_t most = (int64_t)facts->compute_units * knob("K_CGROUPS", CPU_GROUPS_PER_UNIT);
    int64_t groups = worth < (double)most ? (int64_t)worth + 1 : most;
    /* Long runs of memory are what a CPU reads fastest, so whole lines are shared out first. */
    int64_t block = shape.by_rows ? round_up(ceil_div(shape.rows, groups), CPU_LINES) : shape.rows;
    block = min64(block,
                  CPU_BLOCK_BYTES / (int64_t)clave_element_bytes(sum_precision(shape.precision)));
    int64_t splits = min64(ceil_div(groups, ceil_div(shape.rows, block)),
                           ceil_div(shape.length, CPU_SHORTEST_SHARE));
    return (gemv_plan){.rows = (cl_int)block, .splits = (cl_int)splits};
}

/* As many work-items to a row as fill the device once. A group holds those that it can while its
 * reads stay whole sectors; long rows that need more are split between groups. */
static gemv_plan plan_for_gpu(const device_facts *facts, const stream_kernel *found,
                              band_shape shape) {
    int64_t row_items = shape.by_rows ? shape.rows : ceil_div(shape.rows, found->lanes);
    int64_t useful = ceil_div(shape.length, found->depth * (shape.by_rows ? found->lanes : 1));
    int64_t groups =
        (int64_t)facts->compute_units * knob("K_ITEMS", GPU_ITEMS_PER_UNIT) / found->group;
    int64_t wanted = max64(groups * found->group / row_items,
                           shape.by_rows ? knob("K_SLICES", GPU_NEIGHBOURS) : 1);
    int64_t load_bytes = found->lanes * (int64_t)clave_element_bytes(shape.precision);
    int64_t narrowest =
        shape.by_rows ? 1 : min64(knob("K_SECTOR", GPU_SECTOR_BYTES) / load_bytes, row_items);
    int64_t room = max64(found->group >> ceil_log2(narrowest), 1);
    bool split = 2 * wanted >= 3 * room && useful > knob("K_TURNS", GPU_TURNS_UNSPLIT) * room;
    if (split && !shape.by_rows)
        room =
            max64(found->group >> ceil_log2(min64(knob("K_ROWS", GPU_NEIGHBOURS), row_items)), 1);
    int slices_log2 = floor_log2(min64(min64(wanted, room), useful));
    int64_t width = found->group >> slices_log2;
    int64_t splits = split ? min64(groups * knob("K_WAVES", 2) / ceil_div(row_items, width),
                                   useful >> slices_log2)
                           : 1;
    return (gemv_plan){.rows = (cl_int)(width * (shape.by_rows ? 1 : found->lanes)),
                       .slices_log2 = slices_log2,
                       .splits = (cl_int)max64(splits, 1)};
}

static band plan_band(job *job, const clave_view *a, const clave_view *x) {
    bool by_rows = view_by_rows(a);
    clave_view lines = by_rows ? clave_transposed(*a) : *a;
    bool whole_loads =
        gains_by_whole_loads(&lines) && (!by_rows || (x->row_stride && has_whole_loads(x)));
    bool banded = a->structure != CLAVE_GENERAL || a->storage != CLAVE_DENSE;
    int kind = (banded ? BANDED : 0) | (a->storage == CLAVE_PACKED ? CURVED : 0) |
               (whole_loads && by_rows ? BY_ROWS : 0);
    stream_program program = {
        "gemv",  "scalar stream gemv gemv_group", "scalar stream gemv gemv_cpu", kind, whole_loads,
        !by_rows};
    band b = {.found = find_stream_kernel(job, &program, a->precision), .view = to_kernel_view(a)};
    if (a->structure != CLAVE_GENERAL)
        *(a->uplo == CLAVE_LOWER ? &b.view.above : &b.view.below) = -1;
    band_shape shape = {a->rows, max64(min64(a->cols, b.view.below + b.view.above + 1), 1), by_rows,
                        a->precision};
    b.plan = b.found.group == 1 ? plan_for_cpu(job->facts, shape)
                                : plan_for_gpu(job->facts, &b.found, shape);
    b.plan.by_rows = by_rows;
    return b;
}

static band plan_sum_of_parts(band b, const clave_view *a, int parts) {
    b.plan.stage = a->structure == CLAVE_GENERAL ? ADD_PARTS
                   : a->unit_diagonal            ? ADD_PARTS_AND_X
                                                 : ADD_PARTS_AND_DIAGONAL;
    b.plan.splits = parts;
    if (b.found.group > 1) {
        b.plan.slices_log2 = ceil_log2(min64(ceil_div(parts, 4), b.found.group));
        b.plan.rows = (cl_int)(b.found.group >> b.plan.slices_log2);
    }
    return b;
}

static void multiply(job *job, clave_scalar alpha_value, const clave_view *a, const clave_view *x,
                     clave_scalar beta_value, const clave_view *y) {
    band launches[3] = {plan_band(job, a, x)};
    int count = 1;
    if (a->structure == CLAVE_SYMMETRIC || a->structure == CLAVE_HERMITIAN) {
        clave_view mirror =
            clave_transposed(a->structure == CLAVE_HERMITIAN ? clave_conjugated(*a) : *a);
        launches[count++] = plan_band(job, &mirror, x);
    }
    cl_mem parts = NULL;
    if (launches[0].plan.splits > 1 || a->structure != CLAVE_GENERAL) {
        int part_count = 0;
        for (int i = 0; i < count; i++) {
            launches[i].plan.stage = MAKE_PARTS;
            launches[i].plan.first_part = part_count;
            part_count += launches[i].plan.splits;
        }
        launches[count++] = plan_sum_of_parts(launches[0], a, part_count);
        parts = job_workspace(job, (size_t)(part_count * a->rows) *
                                       clave_element_bytes(sum_precision(a->precision)));
    }

    kernel_scalar alpha = to_kernel_scalar(a->precision, alpha_value);
    kernel_scalar beta = to_kernel_scalar(a->precision, beta_value);
    kernel_view x_view = to_kernel_view(x);
    kernel_view y_view = to_kernel_view(y);
    for (band *b = launches; b < launches + count; b++) {
        b->plan.row_groups = (cl_uint)ceil_div(a->rows, b->plan.rows);
        int64_t groups =
            (int64_t)b->plan.row_groups * (b->plan.stage < ADD_PARTS ? b->plan.splits : 1);
        LAUNCH(job, b->found.kernel, line_of(groups, b->found.group), ARG(b->plan),
               SCALAR_ARG(alpha), ARG(a->buffer), ARG(b->view), ARG(x->buffer), ARG(x_view),
               SCALAR_ARG(beta), ARG(y->buffer), ARG(y_view), ARG(parts));
    }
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
