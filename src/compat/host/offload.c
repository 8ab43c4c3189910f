#include "compat/host/offload.h"

#include "compat/host/elements.h"

CLAVE_API const offload_functions clave_offload = {run_on_device, run_by_loops, check_call};

const char *describe_call(const host_call *call, const clave_blas_args *args,
                          clave_blas_info *info) {
    if (call->diagonal > HOST_UNIT)
        return "diag is neither unit nor non-unit";
    if (clave_blas_describe(args, info) != CLAVE_OK)
        return clave_last_error();
    for (int i = 0; i < info->operand_count; i++)
        if (!call->arrays[i] && !is_unused(args, &info->operands[i]))
            return "an array is NULL";
    return NULL;
}
