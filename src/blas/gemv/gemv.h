/* Every matrix-vector product, on checked views. */
#ifndef CLAVE_BLAS_GEMV_H
#define CLAVE_BLAS_GEMV_H

#include "runtime/job.h"

#include <clave/blas.h>

/* The sums over a band, which every CPU program that needs them starts with. */
#define GEMV_CPU_FILES                                                                             \
    "scalar view stream parted gemv gemv_bundles gemv_rows gemv_columns gemv_lines"

/* y = alpha A x + beta y, for batches of any structure and storage; an empty A does nothing. y may
 * be x where A is triangular. */
void gemv_run(job *job, clave_scalar alpha, clave_view a, clave_view x, clave_scalar beta,
              clave_view y);

#endif
