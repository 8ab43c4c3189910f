/* The descriptions of A and B that Hopper's tensor copies need, as gemm_wgmma.cl takes them. */
#ifndef CLAVE_BLAS_GEMM_TENSOR_MAPS_H
#define CLAVE_BLAS_GEMM_TENSOR_MAPS_H

#include "blas/gemm/reading.h"

/* The chip's own layout, which NVIDIA does not document: it is what `tensormap.replace` assembles
 * to. Sizes are held less one, and strides in units of 16 bytes. */
typedef struct {
    cl_ulong address;
    cl_uint format;
    cl_uint strides[4], high_strides; /* of the axes but the first; 4 more bits of each */
    cl_uint sizes[5];
    cl_uchar steps[3], box[5];
    cl_uint unused[17];
} tensor_map;

/* For A, then B: the map of whole tiles, and that of the last. */
typedef struct {
    tensor_map at[2][2];
} tensor_maps;

tensor_maps tensor_maps_of(const gemm_product *product, const gemm_tile *tile,
                           const gemm_readings *readings);

#endif
