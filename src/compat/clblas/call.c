/* What every clBLAS routine does around Clave's: set-up, queues, conventions and status codes. */
#include "compat/clblas/call.h"

#include "compat/run.h"

#include <clBLAS.version.h>
#include <stdatomic.h>

/* clBLAS reports an operand of one element as a fault of X or of Y. */
#define AS_X clblasInvalidVecX, clblasInvalidIncX, clblasInsufficientMemVecX
#define AS_Y clblasInvalidVecY, clblasInvalidIncY, clblasInsufficientMemVecY

static const status_table statuses = {
    .bad_value = clblasInvalidValue,
    .bad_size = clblasInvalidDim,
    .unsupported = clblasInvalidDevice,
    .operands =
        (const operand_codes[]){
            {"A", clblasInvalidMatA, clblasInvalidLeadDimA, clblasInsufficientMemMatA, 0},
            {"B", clblasInvalidMatB, clblasInvalidLeadDimB, clblasInsufficientMemMatB, 0},
            {"C", clblasInvalidMatC, clblasInvalidLeadDimC, clblasInsufficientMemMatC, 0},
            {"x", AS_X, 0},
            {"result", AS_X, ONLY(CLAVE_ASUM) | ONLY(CLAVE_AMAX)},
            {"a", AS_X, 0},
            {"c", AS_X, 0},
            {"d1", AS_X, 0},
            {"x1", AS_X, 0},
            {NULL, AS_Y, 0},
        },
};

static atomic_bool set_up;

clblasStatus clblasGetVersion(cl_uint *major, cl_uint *minor, cl_uint *patch) {
    if (!major || !minor || !patch)
        return clblasInvalidValue;
    *major = clblasVersionMajor;
    *minor = clblasVersionMinor;
    *patch = clblasVersionPatch;
    return clblasSuccess;
}

clblasStatus clblasSetup(void) {
    set_up = true;
    return clblasSuccess;
}

void clblasTeardown(void) {
    set_up = false;
    clave_teardown();
}

static clblasStatus check_call(const api_call *call) {
    /* clBLAS's gemm never asked for set-up, and programs have come to rely on that. */
    if (!set_up && call->args.routine != CLAVE_GEMM)
        return clblasNotInitialized;
    if (call->queue_count == 0 || !call->queues)
        return clblasInvalidValue;
    for (cl_uint i = 0; i < call->queue_count; i++)
        if (!call->queues[i])
            return clblasInvalidCommandQueue;
    return call->wait_count > 0 && !call->wait_list ? clblasInvalidEventWaitList : clblasSuccess;
}

/* The work is on the first queue. Holding the others until it is `done` lets the caller finish
 * any of them, or wait for any event, as if each had had a share. */
static cl_int hold_other_queues(const api_call *call, cl_event done) {
    cl_int code = clFlush(call->queues[0]);
    for (cl_uint i = 1; i < call->queue_count && code == CL_SUCCESS; i++)
        code = clEnqueueBarrierWithWaitList(call->queues[i], 1, &done,
                                            call->events ? &call->events[i] : NULL);
    if (!call->events)
        clReleaseEvent(done);
    return code;
}

clblasStatus api_run(api_call *call) {
    clblasStatus refusal = check_call(call);
    if (refusal != clblasSuccess)
        return refusal;

    clave_blas_args *args = &call->args;
    args->index_from_one = true;
    if (args->routine == CLAVE_NRM2 && args->operands[0].stride < 0)
        args->n = 0; /* as in reference BLAS before 3.10 */

    cl_event own_event = NULL;
    bool several = call->queue_count > 1;
    clave_call native = {.queue = call->queues[0],
                         .wait_count = call->wait_count,
                         .wait_list = call->wait_count > 0 ? call->wait_list : NULL,
                         .event = several && !call->events ? &own_event : call->events};
    clblasStatus status = run_blas(&statuses, native, args);
    return status == clblasSuccess && several ? hold_other_queues(call, *native.event) : status;
}
