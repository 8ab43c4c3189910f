/* The kernels multiply by a band of a matrix. A general matrix is one such band. A triangular one
 * is the band beside its diagonal, and a symmetric one that band and its mirror image; their
 * diagonal is a term of its own. */
#include "blas/gemv/gemv.h"

#include "blas/gemv/gemv_plan.h"
#include "blas/map/map.h"
#include "blas/scalar.h"
#include "blas/view.h"

enum { BANDED = 1, CURVED = 2, BY_ROWS = 4, MIRRORED = 8, BUNDLED = 16 };
enum { FEW_ROWS = 256, MANY_ROWS = 1 << 17, SHORT_ROW_BYTES = 64 };

typedef struct {
    stream_kernel found;
    kernel_view view;
    band_shape shape;
    gemv_plan plan;
    int64_t groups;
} launch;

static bool is_mirrored(const clave_view *a) {
    return a->structure == CLAVE_SYMMETRIC || a->structure == CLAVE_HERMITIAN;
}

static launch on_band_of(job *job, const stream_program *program, const clave_view *a) {
    launch l = {.found = find_stream_kernel(job, program, a->precision), .view = to_kernel_view(a)};
    if (a->structure != CLAVE_GENERAL)
        *(a->uplo == CLAVE_LOWER ? &l.view.above : &l.view.below) = -1;
    int64_t length = min64(a->cols, l.view.below + l.view.above + 1);
    l.shape = (band_shape){a->rows,         max64(length, 1), a->batch,
                           view_by_rows(a), is_mirrored(a),   .precision = a->precision};
    return l;
}

/* Where loads of x would cost as much as those of A: halves must be converted, and the x of a few
 * long rows is in no cache. */
static bool gains_by_bundles(const clave_view *a, bool whole_loads) {
    bool divides = a->batch == 1 ? a->rows >= BUNDLE : a->rows % BUNDLE == 0;
    return divides &&
           (a->precision == CLAVE_HALF || (whole_loads && a->rows * a->batch <= FEW_ROWS));
}

/* One such row is too little work for a GPU's work-item. */
static bool has_many_short_rows(const job *job, const clave_view *a) {
    return !job->facts->is_cpu && a->batch == 1 && a->rows >= MANY_ROWS &&
           a->cols * scalar_bytes(a->precision) <= SHORT_ROW_BYTES;
}

static launch band_product(job *job, const clave_view *a, const clave_view *x) {
    bool by_rows = view_by_rows(a);
    clave_view lines = by_rows ? clave_transposed(*a) : *a;
    stream_program program = {"gemv", "scalar view stream relay gemv gemv_group",
                              GEMV_CPU_FILES " gemv_short gemv_cpu",
                              .large_groups = !by_rows && a->precision != CLAVE_COMPLEX_DOUBLE};
    program.whole_loads =
        gains_by_whole_loads(&lines) && (!by_rows || (x->row_stride && has_whole_loads(x)));
    if (a->structure != CLAVE_GENERAL || a->storage != CLAVE_DENSE)
        program.operation =
            BANDED | (a->storage == CLAVE_PACKED ? CURVED : 0) | (is_mirrored(a) ? MIRRORED : 0);
    else if (by_rows && gains_by_bundles(a, program.whole_loads))
        program.operation = BY_ROWS | BUNDLED;
    else if (by_rows && program.whole_loads)
        program.operation = BY_ROWS;
    else if (!by_rows && !program.whole_loads && has_many_short_rows(job, a))
        program.operation = BUNDLED;
    launch l = on_band_of(job, &program, a);
    l.shape.bundled = program.operation & BUNDLED;
    l.plan = plan_band(job, &l.found, l.shape);
    l.groups = (int64_t)l.plan.row_groups * l.plan.splits;
    return l;
}

static launch triangle_product(job *job, clave_view a) {
    if (view_by_rows(&a)) /* the same matrix, stored in its other triangle */
        a = clave_transposed(a.structure == CLAVE_HERMITIAN ? clave_conjugated(a) : a);
    stream_program program = {"symv", "scalar view stream gemv symv_group",
                              GEMV_CPU_FILES " symv_cpu", .operation = a.row_stride == 1};
    launch l = on_band_of(job, &program, &a);
    l.plan = plan_triangle(job->facts, &l.found, l.shape);
    l.groups = l.plan.row_groups * a.batch;
    return l;
}

static void multiply(job *job, clave_scalar alpha_value, const clave_view *a, const clave_view *x,
                     clave_scalar beta_value, const clave_view *y) {
    launch band = band_product(job, a, x);
    launch steps[2] = {band, band};
    if (is_mirrored(a) && a->storage != CLAVE_BANDED && is_read_once(job, band.shape))
        steps[0] = triangle_product(job, *a);
    gemv_plan *first = &steps[0].plan;
    if (a->structure != CLAVE_GENERAL)
        first->diagonal = a->unit_diagonal ? UNIT_DIAGONAL : STORED_DIAGONAL;
    if (a->structure == CLAVE_TRIANGULAR && x->buffer == y->buffer)
        first->stage = MAKE_PARTS; /* y is written when nothing reads x any more */

    size_t bytes = (size_t)(first->splits * a->rows * a->batch * scalar_bytes(a->precision));
    cl_mem parts = NULL;
    if (first->stage == RELAY_PARTS)
        parts = job_zeros(job, bytes + first->row_groups * sizeof(cl_uint));
    if (first->stage == MAKE_PARTS) {
        parts = job_workspace(job, bytes);
        steps[1].plan = plan_parts(&band.found, band.shape, first->splits);
        steps[1].groups = steps[1].plan.row_groups;
    }
    kernel_scalar alpha = to_kernel_scalar(a->precision, alpha_value);
    kernel_scalar beta = to_kernel_scalar(a->precision, beta_value);
    kernel_view x_view = to_kernel_view(x);
    kernel_view y_view = to_kernel_view(y);
    for (const launch *l = steps; l <= steps + (first->stage == MAKE_PARTS); l++)
        LAUNCH(job, l->found.kernel, line_of(l->groups, l->found.group), ARG(l->plan),
               SCALAR_ARG(alpha), ARG(a->buffer), ARG(l->view), ARG(x->buffer), ARG(x_view),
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
