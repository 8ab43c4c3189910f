/* The tilings that a GPU-style GEMM kernel can be built with, and the choice among them. */
#ifndef CLAVE_BLAS_GEMM_TILING_H
#define CLAVE_BLAS_GEMM_TILING_H

#include "blas/gemm_product.h"

typedef struct {
    int m, n, k;        /* a group's tile of C, and its step through k */
    int item_m, item_n; /* the share of one work-item, or on tensor cores of one warp */
    int stages;         /* steps of k held in local memory */
    int slices;         /* copies of those work-items, which share out each step */
    int resident;       /* groups that a compute unit runs at once */
    int gflops;         /* one compute unit's rate on a long product */
} gemm_tiling;

/* A list, largest tile first, that ends with zeros. */
enum { MAX_TILINGS = 8 };
typedef struct {
    gemm_tiling at[MAX_TILINGS + 1];
} gemm_tilings;

typedef struct {
    gemm_tiling tiling;
    int64_t parts;      /* of k */
    double nanoseconds; /* estimated */
} gemm_choice;

/* The list, with the tuning file's tiling in place of the first, if it has one. */
gemm_tilings gemm_tuned(const job *job, tunable_id id, clave_precision precision,
                        gemm_tilings tilings);

/* The tiling and number of parts with the least estimated time. The list must not be empty. */
gemm_choice gemm_choose(const job *job, const gemm_product *product, const gemm_tilings *tilings);

/* TILE_M, TILE_N, TILE_K, ITEM_M, ITEM_N, STAGES and SLICES. */
void define_tiling(program_spec *spec, const gemm_tiling *tiling);

#endif
