/* How a kernel would read a product's operands: in place or from a packed copy, and in what runs.
 */
#ifndef CLAVE_BLAS_GEMM_READING_H
#define CLAVE_BLAS_GEMM_READING_H

#include "blas/gemm/product.h"

typedef struct {
    bool packed;
    bool along_k;  /* k is the direction that lies closer in memory */
    bool has_runs; /* of 16 bytes, in that direction */
    int copy;      /* elements that one load moves */
    bool conjugate;
} gemm_reading;

typedef struct {
    gemm_reading a, b;
    bool shares_copy; /* a rank update's two operands are one matrix */
    int packs;
    double packed_bytes;
} gemm_readings;

/* False where the kernel cannot take the product. */
bool gemm_read(tile_kernel kernel, const gemm_product *product, gemm_readings *readings);

/* Whether gemm_fma.cl takes these operands as they lie, in runs along k. */
bool gemm_keeps_layout(const gemm_tile *tile, const gemm_product *product,
                       const gemm_readings *readings);

/* The local memory that the stages of a tile then take, padding included. */
int64_t gemm_stage_bytes(const gemm_tile *tile, const gemm_product *product,
                         const gemm_readings *readings);

#endif
