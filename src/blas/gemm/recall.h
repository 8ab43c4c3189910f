/* Weighing a GPU's tiles can take as long as a launch, so a device keeps its latest choices. */
#ifndef CLAVE_BLAS_GEMM_RECALL_H
#define CLAVE_BLAS_GEMM_RECALL_H

#include "blas/gemm/select.h"
#include "runtime/device.h"

/* Gives what gemm_select does. */
bool gemm_recall(device_state *device, const gemm_product *product, uint64_t passed_over,
                 gemm_candidate *best);

#endif
