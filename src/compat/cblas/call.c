/* CBLAS works on host memory and has no handle, so one device serves the whole process. Only the
 * lines of an operand travel, not the gaps between them, which may be long or another thread's. */
#include "compat/cblas/call.h"

#include "compat/cblas/queue.h"
#include "compat/math_mode.h"

#include <dlfcn.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* CBLAS has no statuses: its one way to report is this function, which a program may replace. */
CLAVE_API void cblas_xerbla(int position, const char *function, const char *format, ...) {
    (void)position;
    va_list args;
    va_start(args, format);
    fprintf(stderr, "%s: ", function);
    vfprintf(stderr, format, args);
    va_end(args);
}

static void report(const api_call *call, const char *cause) {
    void (*handler)(int, const char *, const char *, ...) = dlsym(RTLD_DEFAULT, "cblas_xerbla");
    (handler ? handler : cblas_xerbla)(0, call->function, "%s\n", cause);
}

/* An operand on the host: `bytes` in all once packed, as lines that lie `pitch` bytes apart. */
typedef struct {
    char *host, *packed;
    size_t bytes, line_bytes, pitch;
} lines;

static void copy_lines(const lines *operand, bool to_host) {
    char *host = operand->host;
    for (size_t at = 0; at < operand->bytes && operand->packed != operand->host;
         at += operand->line_bytes) {
        size_t bytes =
            operand->bytes - at < operand->line_bytes ? operand->bytes - at : operand->line_bytes;
        char *line = host + at / operand->line_bytes * operand->pitch;
        memcpy(to_host ? line : operand->packed + at, to_host ? operand->packed + at : line, bytes);
    }
}

/* Closes the gaps in the arguments, and says where the operands lie on the host. */
static const char *tighten(api_call *call, clave_blas_info *info, lines *operands) {
    if (clave_blas_describe(&call->args, info) != CLAVE_OK)
        return clave_last_error();
    for (int i = 0; i < info->operand_count; i++) {
        const clave_operand_info *operand = &info->operands[i];
        size_t element = clave_element_bytes(operand->view.precision);
        int64_t *stride = &call->args.operands[i].stride;
        operands[i] =
            (lines){.host = call->host[i], .line_bytes = (size_t)operand->min_stride * element};
        operands[i].pitch = *stride ? (size_t)llabs(*stride) * element : operands[i].line_bytes;
        *stride = ((*stride > 0) - (*stride < 0)) * operand->min_stride;
    }
    return clave_blas_describe(&call->args, info) == CLAVE_OK ? NULL : clave_last_error();
}

static const char *send(cl_context context, const clave_operand_info *info, lines *operand,
                        cl_mem *buffer) {
    operand->bytes = (size_t)info->elements * clave_element_bytes(info->view.precision);
    if (operand->bytes == 0)
        return NULL;
    if (!operand->host)
        return "an array is NULL";
    operand->packed =
        operand->pitch == operand->line_bytes ? operand->host : malloc(operand->bytes);
    if (!operand->packed)
        return "the host is out of memory";
    copy_lines(operand, false);
    *buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, operand->bytes, operand->packed, NULL);
    return *buffer ? NULL : "the device cannot hold the operands";
}

static const char *fetch(cl_command_queue queue, const lines *operand, cl_mem buffer) {
    if (clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, operand->bytes, operand->packed, 0, NULL,
                            NULL) != CL_SUCCESS)
        return "the device failed to return the result";
    copy_lines(operand, true);
    return NULL;
}

/* NULL, or the cause of the failure. */
static const char *run(api_call *call, lines *operands) {
    clave_operand *given = call->args.operands;
    clave_blas_info info;
    const process_queue *shared = the_process_queue();
    const char *cause =
        call->diagonal > 1 ? "diag is neither unit nor non-unit" : tighten(call, &info, operands);
    if (cause || !shared->queue)
        return cause ? cause : shared->failure;
    for (int i = 0; i < info.operand_count && !cause; i++)
        cause = send(shared->context, &info.operands[i], &operands[i], &given[i].buffer);
    if (!cause && clave_blas_run(&(clave_call){.queue = shared->queue, .math = math_mode()},
                                 &call->args) != CLAVE_OK)
        cause = clave_last_error();
    for (int i = 0; i < info.operand_count && !cause; i++)
        if (info.operands[i].output && given[i].buffer)
            cause = fetch(shared->queue, &operands[i], given[i].buffer);
    return cause;
}

void api_run(api_call *call) {
    call->args.unit_diagonal = call->diagonal;
    if (clave_routine_at(call->args.routine)->level == 1 && call->args.n < 0)
        call->args.n = 0;
    lines operands[CLAVE_MAX_OPERANDS] = {0};
    const char *cause = run(call, operands);
    for (int i = 0; i < CLAVE_MAX_OPERANDS; i++) {
        if (call->args.operands[i].buffer)
            clReleaseMemObject(call->args.operands[i].buffer);
        if (operands[i].packed != operands[i].host)
            free(operands[i].packed);
    }
    if (cause)
        report(call, cause);
}

static void run_into(api_call *call, void *result) {
    api_call whole = *call;
    whole.host[call->args.routine == CLAVE_DOT ? 2 : 1] = result;
    api_run(&whole);
}

double api_value(api_call *call) {
    float single = NAN;
    double wide = NAN;
    bool is_single =
        call->args.precision == CLAVE_SINGLE || call->args.precision == CLAVE_COMPLEX_SINGLE;
    run_into(call, is_single ? (void *)&single : &wide);
    return is_single ? single : wide;
}

size_t api_index(api_call *call) {
    cl_uint index = 0;
    run_into(call, &index);
    return index;
}

/* Single-precision vectors summed in double: widened, with (extra, 1) as one more pair. */
static double widened_dot(const char *function, int n, float extra, const float *x, int incx,
                          const float *y, int incy) {
    size_t count = n > 0 ? (size_t)n : 0;
    double *wide = malloc(2 * (count + 1) * sizeof *wide);
    api_call call = {.function = function,
                     .args = {CLAVE_DOT, CLAVE_DOUBLE, .n = (int64_t)count + 1}};
    if (!wide) {
        report(&call, "the host is out of memory");
        return NAN;
    }
    for (ptrdiff_t i = 0; i < n; i++) {
        wide[2 * i] = x[(incx < 0 ? i - (n - 1) : i) * incx];
        wide[2 * i + 1] = y[(incy < 0 ? i - (n - 1) : i) * incy];
    }
    wide[2 * count] = extra;
    wide[2 * count + 1] = 1;
    for (int i = 0; i < 2; i++) {
        call.host[i] = wide + i;
        call.args.operands[i].stride = 2;
    }
    double sum = api_value(&call);
    free(wide);
    return sum;
}

CLAVE_API double cblas_dsdot(int n, const float *x, int incx, const float *y, int incy) {
    return widened_dot(__func__, n, 0, x, incx, y, incy);
}

CLAVE_API float cblas_sdsdot(int n, float extra, const float *x, int incx, const float *y,
                             int incy) {
    return (float)widened_dot(__func__, n, extra, x, incx, y, incy);
}

CLAVE_API float cblas_scabs1(const float *x) {
    return fabsf(x[0]) + fabsf(x[1]);
}

CLAVE_API double cblas_dcabs1(const double *x) {
    return fabs(x[0]) + fabs(x[1]);
}
