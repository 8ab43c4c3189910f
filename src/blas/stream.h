/* What the kernels that stream through memory (map, reduce, gemv) share on the host. */
#ifndef CLAVE_BLAS_STREAM_H
#define CLAVE_BLAS_STREAM_H

#include "runtime/job.h"

#include <clave/blas.h>

/* Element (i, j) lies at offset + i row_stride + j col_stride + row_curve T(i) + col_curve T(j),
 * where T(n) = n (n + 1) / 2, and is stored where -above <= i - j <= below. */
typedef struct {
    cl_long offset, rows, cols;
    cl_long row_stride, col_stride, batch_stride;
    cl_long row_curve, col_curve;
    cl_long below, above;
    cl_long conjugate, hermitian;
} kernel_view;

kernel_view to_kernel_view(const clave_view *view);

typedef struct {
    const char *files;     /* "scalar stream ..." */
    const char *cpu_files; /* the same, on the cpu path */
    int operation;         /* becomes OPERATION on a GPU; a CPU, slow to compile, gets -1 */
    int depth, cpu_depth;  /* loads that a work-item keeps in flight, for elements of 4 bytes */
} stream_program;

typedef struct {
    kernel *kernel; /* NULL on failure */
    int64_t group;  /* 1 on the cpu path */
    int64_t depth;
} stream_kernel;

stream_kernel find_stream_kernel(job *job, const stream_program *program, clave_precision precision,
                                 const char *name);

/* The smallest l with 2^l >= n. */
static inline int ceil_log2(int64_t n) {
    return n <= 1 ? 0 : 64 - __builtin_clzll((unsigned long long)n - 1);
}

#include <stdlib.h>
static inline int64_t knob(const char *name, int64_t value) {
    return getenv(name) ? atol(getenv(name)) : value;
}

#endif
