#include "blas/gemm/kernels.h"

#define COMMON "scalar gemm_tile gemm_epilogue "
#define WITH_PTX "scalar gemm_tile ptx gemm_epilogue "
#define DELIVERED(product, feed) WITH_PTX "gemm_drain " product " gemm_deliver " feed
#define MATRIX(maker)                                                                              \
    COMMON "gemm_lanes gemm_drain matrix_" maker " gemm_matrix gemm_deliver gemm_staged"
#define WARPGROUPS                                                                                 \
    WITH_PTX "ptx_hopper gemm_drain gemm_wgmma_store gemm_wgmma_relay gemm_wgmma_feed gemm_wgmma"

const gemm_kernel gemm_tiled_kernels[TILE_KERNEL_COUNT] = {
    [STAGED_FMA] = {.files = COMMON "gemm_lanes gemm_fma gemm_staged"},
    [STAGED_MMA] = {DELIVERED("gemm_mma", "gemm_staged"), .instructions = HAS_MMA},
    [STAGED_MFMA] = {MATRIX("amd"), HAS_MFMA, .needs_proof = true},
    [STAGED_WMMA] = {MATRIX("amd"), HAS_WMMA, .needs_proof = true},
    [STAGED_DPAS8] = {MATRIX("intel"), HAS_DPAS8, .needs_proof = true},
    [STAGED_DPAS16] = {MATRIX("intel"), HAS_DPAS16, .needs_proof = true},
    [ASYNC_FMA] = {DELIVERED("gemm_fma", "gemm_async"), HAS_ASYNC_COPY, .likes = LIKES_OUTER},
    [ASYNC_MMA] = {DELIVERED("gemm_mma", "gemm_async"), .instructions = HAS_ASYNC_COPY},
    [ASYNC_SPLIT] = {DELIVERED("gemm_mma", "gemm_async"), HAS_ASYNC_COPY, .splits = true},
    [TENSOR_WGMMA] = {WARPGROUPS, .instructions = HAS_WGMMA},
    [TENSOR_SPLIT] = {WARPGROUPS, HAS_WGMMA, .splits = true},
};

const gemm_kernel gemm_direct_kernel = {.files = COMMON "gemm_direct"};
const gemm_kernel gemm_dots_kernel = {.files = COMMON "strip gemm_cpu_dots"};
const gemm_kernel gemm_cpu_kernel = {.files = COMMON "strip structure gemm_cpu_pack gemm_cpu"};
