#include "blas/stream.h"

#include "blas/view.h"
#include "runtime/precision.h"

/* A packed triangle's lines grow by one element each, or shrink by one from the full size. */
static void curve_lines(bool growing, int64_t n, cl_long *stride, cl_long *curve) {
    *stride = growing ? 0 : n;
    *curve = growing ? 1 : -1;
}

kernel_view to_kernel_view(const clave_view *view) {
    view_band band = view_stored_band(view);
    kernel_view result = {.offset = view->offset,
                          .rows = view->rows,
                          .cols = view->cols,
                          .row_stride = view->row_stride,
                          .col_stride = view->col_stride,
                          .batch_stride = view->batch_stride,
                          .below = band.below,
                          .above = band.above,
                          .conjugate = view->conjugate,
                          .hermitian = view->structure == CLAVE_HERMITIAN};
    if (view->storage == CLAVE_PACKED && view_by_rows(view))
        curve_lines(view->uplo == CLAVE_LOWER, view->rows, &result.row_stride, &result.row_curve);
    else if (view->storage == CLAVE_PACKED)
        curve_lines(view->uplo == CLAVE_UPPER, view->rows, &result.col_stride, &result.col_curve);
    return result;
}

static stream_kernel try_path(job *job, const stream_program *program, clave_precision precision,
                              const char *name, bool cpu_path) {
    const device_facts *facts = job->facts;
    int64_t bytes = (int64_t)clave_element_bytes(sum_precision(precision));
    int64_t lanes = cpu_path ? facts->vector_bytes / bytes : 1;
    int64_t largest_group = facts->path == PATH_NVIDIA ? knob("K_GROUP", 256) : 128;
    stream_kernel found = {.group = 1, .depth = program->cpu_depth};
    if (!cpu_path)
        found.group = INT64_C(1) << (ceil_log2(min64(facts->max_group, largest_group) + 1) - 1);
    if (!facts->is_cpu)
        found.depth = knob("K_DEPTH", max64(program->depth * 4 / bytes, 2));

    defines list = {0};
    define(&list, "GROUP", found.group);
    define(&list, "DEPTH", found.depth);
    define(&list, "LANES", lanes);
    define(&list, "WIDTH", is_complex(precision) ? 2 * lanes : lanes);
    define(&list, "OPERATION", facts->is_cpu ? -1 : program->operation);
    program_spec spec = {cpu_path ? program->cpu_files : program->files, precision, list.text};
    found.kernel = cpu_path ? job_special_kernel(job, &spec, name) : job_kernel(job, &spec, name);
    return found;
}

stream_kernel find_stream_kernel(job *job, const stream_program *program, clave_precision precision,
                                 const char *name) {
    if (job->facts->path == PATH_CPU) {
        stream_kernel found = try_path(job, program, precision, name, true);
        if (found.kernel)
            return found;
    }
    return try_path(job, program, precision, name, false);
}
