#include "compat/run.h"

#include "compat/math_mode.h"
#include "compat/staging.h"

#include <clave/adapters.h>
#include <stdio.h>
#include <string.h>

int refuse_routine(const clave_blas_args *args, int code, const char *cause) {
    char call[64];
    snprintf(call, sizeof call, "%s -p %c", clave_routine_at(args->routine)->name,
             (char)args->precision);
    return refuse(call, code, cause);
}

/* The originals refuse every increment of 0. That stands except where BLAS gives it a use: to
 * repeat one value against another vector, as in axpy. */
static const char *vector_without_increment(const clave_blas_args *args) {
    if (ONE_VECTOR & ONLY(args->routine))
        return args->operands[0].stride == 0 ? "x" : NULL;
    clave_blas_info info;
    if (clave_routine_at(args->routine)->level != 2 || clave_blas_describe(args, &info) != CLAVE_OK)
        return NULL;
    for (int i = 0; i < info.operand_count; i++)
        if (args->operands[i].stride == 0 && strcmp(info.operands[i].name, "A") != 0)
            return info.operands[i].name;
    return NULL;
}

/* An input of a product that starts where its output does. */
static cl_int stage_overwritten(staging *staged, clave_call *call, clave_blas_args *args) {
    const uint64_t products = ONLY(CLAVE_GEMV) | ONLY(CLAVE_GEMM) | ONLY(CLAVE_SYRK) |
                              ONLY(CLAVE_SYR2K) | ONLY(CLAVE_OMATCOPY);
    clave_routine family = clave_routine_at(args->routine)->family;
    int last = family == CLAVE_SYRK || family == CLAVE_OMATCOPY ? 1 : 2;
    const clave_operand *output = &args->operands[last];
    cl_int code = CL_SUCCESS;
    for (int i = 0; i < last && products & ONLY(family) && code == CL_SUCCESS; i++) {
        clave_operand *input = &args->operands[i];
        clave_blas_info info;
        if (!input->buffer || input->buffer != output->buffer || input->offset != output->offset ||
            (args->items && args->items->offsets[i] != args->items->offsets[last]) ||
            (family == CLAVE_OMATCOPY && !args->transa && input->stride == output->stride) ||
            clave_blas_describe(args, &info) != CLAVE_OK || info.operands[i].elements == 0)
            continue;
        code = stage(staged, call, &input->buffer,
                     (size_t)info.operands[i].elements * clave_element_bytes(args->precision));
    }
    return code;
}

/* Neither original lets a NaN win, as reference BLAS does in the first position. */
static clave_status search(const clave_call *call, const clave_blas_args *args, bool backward) {
    clave_blas_info info;
    if (clave_blas_describe(args, &info) != CLAVE_OK)
        return clave_blas_run(call, args);
    clave_view x = info.operands[0].view;
    if (backward)
        x = clave_vector(x.precision, x.buffer, x.offset, x.rows, -x.row_stride);
    const clave_operand *result = &args->operands[1];
    return clave_search_numbers(call, args->routine, x,
                                (clave_index){.buffer = result->buffer,
                                              .offset = result->offset,
                                              .from_one = args->index_from_one});
}

/* Classic arguments cannot say that a matrix's lines overlap, but views can. So the call is
 * described with lines that lie apart, and the views of a product get the true stride afterwards.
 */
static clave_status run_with_short_lines(const clave_call *call, const clave_blas_args *args,
                                         const bool *short_lines) {
    clave_blas_args legal = *args;
    for (int i = 0; i < CLAVE_MAX_OPERANDS; i++)
        legal.operands[i].stride = short_lines[i] ? 0 : legal.operands[i].stride;
    clave_blas_args least = legal;
    clave_blas_default_strides(&least);
    for (int i = 0; i < CLAVE_MAX_OPERANDS; i++)
        if (short_lines[i]) /* above 1, to tell it from a view's other stride */
            legal.operands[i].stride = least.operands[i].stride + 1;
    clave_blas_info info;
    if (clave_blas_describe(&legal, &info) != CLAVE_OK)
        return clave_blas_run(call, args);

    bool overlaps = false;
    clave_view v[CLAVE_MAX_OPERANDS] = {0};
    for (int i = 0; i < info.operand_count; i++) {
        const clave_operand_info *operand = &info.operands[i];
        v[i] = operand->view;
        if (!short_lines[i] || !operand->stride_name)
            continue;
        if (operand->stride_name[0] != 'l' || v[i].storage != CLAVE_DENSE)
            return clave_blas_run(call, args);
        bool by_rows = v[i].row_stride > 1;
        *(by_rows ? &v[i].row_stride : &v[i].col_stride) = args->operands[i].stride;
        overlaps |= (by_rows ? v[i].rows : v[i].cols) > 1;
    }
    if (!overlaps)
        return clave_blas_run(call, &legal);
    if (args->routine == CLAVE_GEMM_BATCHED)
        return clave_gemm_batched(call, args->batch, args->items, v[0], v[1], v[2]);
    switch (clave_routine_at(args->routine)->family) {
    case CLAVE_GEMV: return clave_gemv(call, args->alpha, v[0], v[1], args->beta, v[2]);
    case CLAVE_GEMM: return clave_gemm(call, args->alpha, v[0], v[1], args->beta, v[2]);
    case CLAVE_SYRK: return clave_syrk(call, args->alpha, v[0], args->beta, v[1]);
    case CLAVE_SYR2K: return clave_syr2k(call, args->alpha, v[0], v[1], args->beta, v[2]);
    default: return clave_blas_run(call, args);
    }
}

static clave_status run(const clave_call *call, const clave_blas_args *args, leniency allowed) {
    if (clave_routine_at(args->routine)->takes & CLAVE_TAKES_INDEX)
        return search(call, args, allowed.backward);
    clave_blas_info info;
    if (memchr(allowed.short_lines, true, sizeof allowed.short_lines) &&
        clave_blas_describe(args, &info) == CLAVE_BAD_STRIDE)
        return run_with_short_lines(call, args, allowed.short_lines);
    return clave_blas_run(call, args);
}

int run_blas(const status_table *statuses, clave_call call, clave_blas_args args,
             leniency allowed) {
    const char *vector = vector_without_increment(&args);
    if (vector)
        return refuse_routine(
            &args, foreign_status(statuses, CLAVE_BAD_STRIDE, vector, ONLY(args.routine)),
            *vector == 'x' ? "the increment of x is 0" : "the increment of y is 0");
    call.math = math_mode();
    staging staged = {0};
    int code = stage_overwritten(&staged, &call, &args);
    if (code == CL_SUCCESS) {
        clave_status status = run(&call, &args, allowed);
        code = foreign_status(statuses, status, clave_last_operand(), ONLY(args.routine));
    } else {
        refuse_routine(&args, code, "an input that is also the output cannot be copied");
    }
    end_staging(&staged);
    return code;
}
