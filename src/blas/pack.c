#include "blas/pack.h"

enum { PACK_TILE = 32 };

kernel_source to_kernel_source(const clave_view *view) {
    return (kernel_source){view->offset,       view->rows,       view->cols,
                           view->row_stride,   view->col_stride, view->batch_stride,
                           view->conjugate,    view->structure,  view->uplo == CLAVE_LOWER,
                           view->unit_diagonal};
}

clave_view pack(job *job, clave_view view) {
    int64_t bytes = (int64_t)clave_element_bytes(view.precision);
    int64_t batch = view.batch_stride ? view.batch : 1;
    cl_long ld = round_up(view.rows, view.rows * bytes > 1024 ? 128 / bytes : 16 / bytes);
    cl_mem buffer = job_workspace(job, (size_t)(ld * view.cols * batch * bytes));
    kernel_source source = to_kernel_source(&view);

    int64_t group = job->facts->max_group >= 256 && !job->facts->is_cpu ? 256 : 64;
    int64_t tile = bytes > 8 ? PACK_TILE / 2 : PACK_TILE;
    program_spec spec = {.files = "scalar structure pack", .precision = view.precision};
    define(&spec, "GROUP", group);
    define(&spec, "TILE", tile);
    int64_t tiles = ceil_div(view.rows, tile) * ceil_div(view.cols, tile) * batch;
    LAUNCH(job, job_kernel(job, &spec, "pack"), line_of(tiles, group), ARG(source),
           ARG(view.buffer), ARG(buffer), ARG(ld));

    clave_view packed =
        clave_matrix(view.precision, buffer, 0, CLAVE_COLUMN_MAJOR, view.rows, view.cols, ld);
    return clave_batched(packed, view.batch, batch > 1 ? ld * view.cols : 0);
}
