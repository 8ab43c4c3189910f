#include "compat/run.h"

#include "compat/math_mode.h"

#include <string.h>

/* The originals refuse every increment of 0. That stands except where BLAS gives it a use: to
 * repeat one value against another vector, as in axpy. */
static const char *vector_without_increment(const clave_blas_args *args) {
    const uint64_t one_vector = ONLY(CLAVE_SCAL) | ONLY(CLAVE_NRM2) | ONLY(CLAVE_ASUM) |
                                ONLY(CLAVE_SUM) | ONLY(CLAVE_AMAX) | ONLY(CLAVE_AMIN) |
                                ONLY(CLAVE_MAX) | ONLY(CLAVE_MIN);
    if (one_vector & ONLY(args->routine))
        return args->operands[0].stride == 0 ? "x" : NULL;
    clave_blas_info info;
    if (clave_routine_at(args->routine)->level != 2 || clave_blas_describe(args, &info) != CLAVE_OK)
        return NULL;
    for (int i = 0; i < info.operand_count; i++)
        if (args->operands[i].stride == 0 && strcmp(info.operands[i].name, "A") != 0)
            return info.operands[i].name;
    return NULL;
}

int run_blas(const status_table *statuses, clave_call call, const clave_blas_args *args) {
    const char *vector = vector_without_increment(args);
    if (vector)
        return foreign_status(statuses, CLAVE_BAD_STRIDE, vector, ONLY(args->routine));
    call.math = math_mode();
    clave_status status = clave_blas_run(&call, args);
    return foreign_status(statuses, status, clave_last_operand(), ONLY(args->routine));
}
