/* The constants and the arguments that all GEMM kernels share, and the sum of k's parts. */
#ifndef CLAVE_BLAS_GEMM_ARGUMENTS_H
#define CLAVE_BLAS_GEMM_ARGUMENTS_H

#include "blas/gemm/product.h"

/* The precision, and what gemm_tile.cl and gemm_epilogue.cl need. */
void gemm_define_product(program_spec *spec, const device_facts *facts,
                         const gemm_product *product);

/* What gemm_lanes.cl needs. */
static inline void gemm_define_lanes(program_spec *spec, const device_facts *facts) {
    if (facts->extensions & INTEL_SIZES && facts->sub_group)
        define(spec, "SUB_GROUP", facts->sub_group);
}

/* How a launch divides the work: into tiles of C, and k into parts that are summed afterwards. */
typedef struct {
    int64_t tile_m, tile_n, tile_k;
    int64_t parts;
    int64_t group;       /* work-items */
    int64_t workers;     /* or 0: so many groups share out all the work themselves, */
    kernel_arg more[3];  /* with these further arguments */
    int64_t relay_bytes; /* or 0: the kernel adds up the parts itself, in so much workspace */
} gemm_cut;

/* Runs a kernel that takes gemm_tile.cl's GEMM_ARGUMENTS, one group for each tile, part and member
 * of the batch, and then sums the parts. False where the driver refuses it: see job_try_launch. */
bool gemm_launch(job *job, kernel *kernel, const gemm_product *product, gemm_cut cut);

#endif
