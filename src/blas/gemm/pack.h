/* Copies of an operand in the form that the GEMM kernels like best. */
#ifndef CLAVE_BLAS_PACK_H
#define CLAVE_BLAS_PACK_H

#include "runtime/job.h"

#include <clave/blas.h>

/* A packed column is padded to 16 bytes, or to a cache line where it is longer than this. */
enum { SHORT_PACKED_BYTES = 1024 };

/* structure.cl's source. */
typedef struct {
    cl_long offset, rows, cols, row_stride, col_stride, batch_stride;
    cl_long conjugate, structure, lower, unit_diagonal;
} kernel_source;

kernel_source to_kernel_source(const clave_view *view);

/* A dense view of any structure as a general column-major one in workspace, unconjugated, with
 * every column aligned to 16 bytes. What the structure leaves out is filled in, and never read. */
clave_view pack(job *job, clave_view view);

/* The workspace that each member of its batch then takes. */
int64_t packed_bytes(const clave_view *view);

/* Likewise, one matrix of floats as a batch of three of bfloats, which add up to it, largest first.
 */
clave_view pack_planes(job *job, clave_view view);

/* The workspace that each column of such a matrix takes. */
int64_t plane_column_bytes(int64_t rows);

#endif
