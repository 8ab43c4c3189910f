#include "blas/gemm/pack.h"

#include "blas/gemm/product.h"

enum { PACK_TILE = 32, PLANES = 3, RUN_BYTES = 16 };

kernel_source to_kernel_source(const clave_view *view) {
    int64_t bytes = type_bytes(view->precision);
    return (kernel_source){view->offset * bytes,
                           view->rows,
                           view->cols,
                           view->row_stride * bytes,
                           view->col_stride * bytes,
                           view->batch_stride * bytes,
                           view->conjugate,
                           view->structure,
                           view->uplo == CLAVE_LOWER,
                           view->unit_diagonal};
}

static int64_t aligned_length(int64_t elements, int64_t element_bytes) {
    return round_up(elements, (elements * element_bytes > SHORT_PACKED_BYTES ? 128 : RUN_BYTES) /
                                  element_bytes);
}

static void pack_lines(job *job, const clave_view *view, cl_mem buffer, cl_long ld, cl_long count) {
    kernel_source source = to_kernel_source(view);
    int64_t group = min64(job->facts->max_group, 256), bytes = type_bytes(view->precision);
    kernel *kernel = NULL;
    do {
        program_spec spec = {.files = "scalar structure pack_lines", .precision = CLAVE_SINGLE};
        define(&spec, "TYPE", view->precision);
        define(&spec, "GROUP", group);
        kernel = job_kernel(job, &spec, "pack_lines");
    } while (group_shrinks(kernel, &group));
    LAUNCH(job, kernel,
           line_of(ceil_div(ld * bytes / RUN_BYTES * view->cols * count, group), group),
           ARG(source), ARG(view->buffer), ARG(buffer), ARG(ld), ARG(count));
}

static void pack_tiles(job *job, clave_view view, bool in_planes, cl_mem buffer, cl_long ld,
                       int64_t count) {
    kernel_source source = to_kernel_source(&view);
    int64_t bytes = type_bytes(view.precision);
    int64_t group = job->facts->max_group >= 256 && !job->facts->is_cpu ? 256 : 64;
    int64_t tile = in_planes ? 2 * PACK_TILE : bytes > 8 ? PACK_TILE / 2 : PACK_TILE;
    kernel *kernel = NULL;
    do {
        tile = min64(tile, group);
        program_spec spec = {.files = "scalar structure pack",
                             .precision = arithmetic_of(view.precision)};
        define(&spec, "TYPE", view.precision);
        define(&spec, "GROUP", group);
        define(&spec, "TILE", tile);
        define(&spec, "IN_PLANES", in_planes);
        kernel = job_kernel(job, &spec, "pack");
    } while (group_shrinks(kernel, &group));
    int64_t tiles = ceil_div(view.rows, tile) * ceil_div(view.cols, tile) * (in_planes ? 1 : count);
    LAUNCH(job, kernel, line_of(tiles, group), ARG(source), ARG(view.buffer), ARG(buffer), ARG(ld));
}

/* Makes `count` matrices of precision `packed`: the view's members, or its planes. */
static clave_view pack_as(job *job, clave_view view, clave_precision packed, int64_t count) {
    bool in_planes = packed != view.precision;
    int64_t bytes = type_bytes(packed);
    cl_long ld = aligned_length(view.rows, bytes);
    cl_mem buffer = job_workspace(job, (size_t)(ld * view.cols * count * bytes));
    if (type_bytes(view.precision) < 4 && view.structure == CLAVE_GENERAL && view.row_stride == 1)
        pack_lines(job, &view, buffer, ld, count);
    else
        pack_tiles(job, view, in_planes, buffer, ld, count);
    clave_view first =
        clave_matrix(packed, buffer, 0, CLAVE_COLUMN_MAJOR, view.rows, view.cols, ld);
    return clave_batched(first, in_planes ? count : view.batch, count > 1 ? ld * view.cols : 0);
}

clave_view pack(job *job, clave_view view) {
    return pack_as(job, view, view.precision, view.batch_stride ? view.batch : 1);
}

int64_t packed_bytes(const clave_view *view) {
    int64_t bytes = type_bytes(view->precision);
    return aligned_length(view->rows, bytes) * view->cols * bytes;
}

clave_view pack_planes(job *job, clave_view view) {
    return pack_as(job, view, CLAVE_BFLOAT, PLANES);
}

int64_t plane_column_bytes(int64_t rows) {
    return PLANES * aligned_length(rows, type_bytes(CLAVE_BFLOAT)) * type_bytes(CLAVE_BFLOAT);
}
