/* Chooses and launches a substitution kernel. The kernels know forward substitution alone: an upper
 * triangle with its rows and columns reversed is a lower one. */
#include "blas/substitute.h"

#include "blas/strip.h"
#include "blas/view.h"
#include <stdio.h>
#include <stdlib.h>

/* As in solve.cl. */
typedef struct {
    cl_long offset, row_stride, col_stride;
    cl_long row_bend, col_bend;
    cl_long size, band;
    cl_int conjugate, unit_diagonal;
} triangle;

typedef struct {
    cl_long offset, row_stride, col_stride;
    cl_long cols;
} right_sides;

/* As in solve_tile.cl. */
typedef struct {
    int64_t rows, cols, step, tall, wide, bands;
} tile;

enum { CPU_PANEL_ROWS = 6, CPU_VECTOR_ROWS = 128 };

static kernel *cpu_kernel(job *job, clave_precision precision, const char *files,
                          const defines *list, const char *name) {
    return job_special_kernel(job, &(program_spec){files, precision, list->text}, name);
}

static substitution cpu_vector(job *job, clave_precision precision) {
    defines list = {0};
    define(&list, "MAY_BE_PACKED", 1);
    define(&list, "ROWS", CPU_VECTOR_ROWS);
    kernel *solve =
        cpu_kernel(job, precision, "scalar solve solve_cpu_vector", &list, "solve_vector");
    return (substitution){solve, NULL, 1, 1, CPU_VECTOR_ROWS};
}

static substitution cpu_strips(job *job, clave_precision precision) {
    int64_t row_bytes = 2 * (int64_t)job->facts->vector_bytes;
    int64_t most_rows = min64(getenv("LEAF") ? atoi(getenv("LEAF")) : 1024,
                              job->facts->local_bytes / row_bytes - CPU_PANEL_ROWS);
    defines list = {0};
    define(&list, "MAY_BE_PACKED", 0);
    define(&list, "ROWS", CPU_PANEL_ROWS);
    define(&list, "MOST_ROWS", most_rows);
    define_lanes(&list, job->facts, precision);
    const char *files = "scalar strip solve solve_cpu";
    kernel *pack = cpu_kernel(job, precision, files, &list, "pack_triangle");
    kernel *solve = pack ? cpu_kernel(job, precision, files, &list, "solve_strip") : NULL;
    return (substitution){solve, pack, 1, strip_length(job->facts, precision), most_rows};
}

static int64_t items_of(tile t) {
    return t.rows / t.tall * (t.cols / t.wide);
}

static int64_t local_bytes_of(tile t, int64_t element) {
    return (t.step * (t.rows + 2 * t.cols) + t.rows) * element + 3 * t.step * 16 + 64;
}

static tile choose_tile(const device_facts *facts, const clave_view *b) {
    int64_t element = scalar_bytes(b->precision);
    tile t = {256, 32, element == 16 ? 8 : 16, 4, 4, 1};
    if (element > 4)
        t = element == 8 ? (tile){256, 32, 16, 8, 4, 1} : (tile){128, 32, 8, 4, 4, 1};
    if (b->cols == 1)
        t = (tile){256, 1, t.step, 1, 1, 1};
    if (facts->path != PATH_NVIDIA)
        t = b->cols == 1 ? (tile){128, 1, 8, 1, 1, 1} : (tile){128, 16, 8, 4, 2, 1};
    if (getenv("TILE"))
        sscanf(getenv("TILE"), "%ld,%ld,%ld,%ld,%ld,%ld", &t.rows, &t.cols, &t.step, &t.tall,
               &t.wide, &t.bands);
    int64_t room = facts->path == PATH_NVIDIA ? facts->static_local_bytes : facts->local_bytes;
    while (t.rows > t.step && (items_of(t) > facts->max_group || local_bytes_of(t, element) > room))
        t.rows /= 2;
    return t;
}

static substitution tiles(job *job, const clave_view *a, const clave_view *b) {
    tile t = choose_tile(job->facts, b);
    defines list = {0};
    define(&list, "MAY_BE_PACKED", a->storage == CLAVE_PACKED);
    define(&list, "ROWS", t.rows);
    define(&list, "COLS", t.cols);
    define(&list, "STEP", t.step);
    define(&list, "TALL", t.tall);
    define(&list, "WIDE", t.wide);
    program_spec spec = {"scalar solve solve_tile", a->precision, list.text};
    return (substitution){job_kernel(job, &spec, "solve_tile"), NULL, items_of(t), t.cols,
                          t.rows * t.bands};
}

substitution substitution_for(job *job, const clave_view *a, const clave_view *b) {
    substitution method = {0};
    if (job->facts->path == PATH_CPU)
        method = b->cols == 1 ? cpu_vector(job, a->precision) : cpu_strips(job, a->precision);
    return method.solve ? method : tiles(job, a, b);
}

static triangle as_lower(const clave_view *a) {
    int64_t n = a->rows;
    view_band band = view_stored_band(a);
    triangle t = {a->offset,
                  a->row_stride,
                  a->col_stride,
                  .size = n,
                  .band = min64(max64(band.below, band.above), n - 1),
                  .conjugate = a->conjugate,
                  .unit_diagonal = a->unit_diagonal};
    int64_t last = (n - 1) * (a->row_stride + a->col_stride);
    if (a->storage == CLAVE_PACKED) {
        last = n * (n + 1) / 2 - 1;
        bool by_columns = a->row_stride == 1;
        t.col_stride = by_columns ? n : 1;
        t.col_bend = by_columns ? -1 : 0;
        t.row_bend = by_columns ? 0 : 1;
    }
    if (a->uplo == CLAVE_UPPER) {
        t.offset += last;
        t.row_stride = -t.row_stride;
        t.col_stride = -t.col_stride;
        t.row_bend = -t.row_bend;
        t.col_bend = -t.col_bend;
    }
    return t;
}

void substitute(job *job, const substitution *method, clave_scalar alpha, const clave_view *a,
                const clave_view *b) {
    triangle lower = as_lower(a);
    right_sides sides = {b->offset, b->row_stride, b->col_stride, b->cols};
    if (a->uplo == CLAVE_UPPER) {
        sides.offset += (b->rows - 1) * b->row_stride;
        sides.row_stride = -b->row_stride;
    }
    kernel_scalar factor = to_kernel_scalar(a->precision, alpha);
    grid groups = line_of(ceil_div(b->cols, method->cols), method->items);
    if (!method->pack) {
        LAUNCH(job, method->solve, groups, ARG(a->buffer), ARG(lower), ARG(b->buffer), ARG(sides),
               SCALAR_ARG(factor));
        return;
    }
    int64_t rows = round_up(a->rows, CPU_PANEL_ROWS);
    int64_t elements = rows * (rows + CPU_PANEL_ROWS) / 2;
    cl_mem panels = job_workspace(job, (size_t)(elements * scalar_bytes(a->precision)));
    LAUNCH(job, method->pack, line_of(rows / CPU_PANEL_ROWS, 1), ARG(a->buffer), ARG(lower),
           ARG(panels));
    LAUNCH(job, method->solve, groups, ARG(panels), ARG(lower.size), ARG(b->buffer), ARG(sides),
           SCALAR_ARG(factor));
    job_return_workspace(job, panels);
}
