/* A model of the time that a product takes in tiles of one shape. Its constants are the profile's.
 */
#ifndef CLAVE_BLAS_GEMM_MODEL_H
#define CLAVE_BLAS_GEMM_MODEL_H

#include "blas/gemm/reading.h"

typedef struct {
    const gemm_product *product;
    const device_profile *costs;
    double processors;
    double memory_ns;  /* that its matrices take to pass once */
    double along_k_ns; /* the same for the operands that lie along k */
    gemm_reading a, b; /* as if packed, unless the caller knows better */
} gemm_model;

gemm_model gemm_model_of(const device_facts *facts, const tuning *set, const gemm_product *product);

typedef struct {
    int64_t parts; /* of k */
    double nanoseconds;
} gemm_estimate;

/* With the best number of parts whose sums fit in `room`. Where nothing can take less than `rival`,
 * the time may be infinite. */
gemm_estimate gemm_estimate_of(const gemm_model *model, const gemm_tile *tile, double room,
                               double rival);

/* What launches add that first copy so many bytes. */
double gemm_packing_nanoseconds(const gemm_model *model, int launches, double bytes);

#endif
