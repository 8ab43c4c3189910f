/* What every CLBlast routine does around Clave's: conventions, batches and status codes. */
#include "compat/clblast/call.h"

#include "compat/run.h"
#include "runtime/precision.h"

#include <stdlib.h>

#define AS_A CLBlastInvalidMatrixA, CLBlastInvalidLeadDimA, CLBlastInsufficientMemoryA
#define AS_B CLBlastInvalidMatrixB, CLBlastInvalidLeadDimB, CLBlastInsufficientMemoryB
#define AS_C CLBlastInvalidMatrixC, CLBlastInvalidLeadDimC, CLBlastInsufficientMemoryC

static const status_table statuses = {
    .bad_value = CLBlastInvalidValue,
    .bad_size = CLBlastInvalidDimension,
    .unsupported = CLBlastNoDoublePrecision,
    .operands =
        (const operand_codes[]){
            {"A", AS_A, 0},
            {"B", AS_B, 0},
            {"C", AS_C, 0},
            {"x", CLBlastInvalidVectorX, CLBlastInvalidIncrementX, CLBlastInsufficientMemoryX, 0},
            {"y", CLBlastInvalidVectorY, CLBlastInvalidIncrementY, CLBlastInsufficientMemoryY, 0},
            {"z", CLBlastInvalidVectorZ, CLBlastInvalidIncrementZ, CLBlastInsufficientMemoryZ, 0},
            {"image", AS_A, 0},
            {"columns", AS_B, 0},
            {"kernels", AS_B, 0},
            {"result", AS_C, ONLY(CLAVE_CONVGEMM)},
            {NULL, CLBlastInvalidVectorScalar, CLBlastInvalidValue, CLBlastInsufficientMemoryScalar,
             0},
        },
};

static void apply_conventions(clave_blas_args *args) {
    switch (args->routine) {
    case CLAVE_NRM2:
    case CLAVE_ASUM:
        /* The real result is the first half of a complex element. */
        if (is_complex(args->precision))
            args->operands[1].offset = (int64_t)((uint64_t)args->operands[1].offset * 2);
        break;
    /* Either kind of transposition stands for the one that the routine has. */
    case CLAVE_SYRK:
    case CLAVE_SYR2K:
        if (args->transa == CLAVE_CONJUGATE_TRANSPOSE)
            args->transa = CLAVE_TRANSPOSE;
        break;
    case CLAVE_HERK:
    case CLAVE_HER2K:
        if (args->transa == CLAVE_TRANSPOSE)
            args->transa = CLAVE_CONJUGATE_TRANSPOSE;
        break;
    default: break;
    }
}

static CLBlastStatusCode run(const api_call *call) {
    return run_blas(&statuses, (clave_call){.queue = *call->queue, .event = call->event},
                    &call->args);
}

static CLBlastStatusCode run_listed(api_call *call) {
    clave_blas_args *args = &call->args;
    bool product = args->routine == CLAVE_GEMM_BATCHED;
    if (!call->alphas || !call->offsets[0] || !call->offsets[1] ||
        (product && (!call->betas || !call->offsets[2])))
        return CLBlastInvalidValue;
    clave_batch_item *items = calloc((size_t)args->batch, sizeof *items);
    if (!items)
        return CLBlastOpenCLOutOfHostMemory;
    for (size_t i = 0; i < (size_t)args->batch; i++) {
        items[i].alpha = scalar_at(args->precision, call->alphas, i);
        if (product)
            items[i].beta = scalar_at(args->precision, call->betas, i);
        for (int slot = 0; slot < (product ? 3 : 2); slot++)
            items[i].offsets[slot] = (int64_t)call->offsets[slot][i];
    }
    args->items = items;
    CLBlastStatusCode status = run(call);
    free(items);
    return status;
}

CLBlastStatusCode api_run(api_call *call) {
    unsigned takes = clave_routine_at(call->args.routine)->takes;
    if (!call->queue || !*call->queue)
        return CLBlastInvalidCommandQueue;
    if ((takes & CLAVE_TAKES_BATCH) && call->args.batch < 1)
        return CLBlastInvalidBatchCount;
    apply_conventions(&call->args);
    return takes & CLAVE_TAKES_ITEMS ? run_listed(call) : run(call);
}
