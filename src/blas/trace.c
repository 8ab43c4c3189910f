#include "blas/trace.h"

#include "blas/view.h"
#include "runtime/precision.h"
#include "runtime/trace.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

static _Thread_local const clave_blas_args *classic_call;

void trace_begin_classic(const clave_blas_args *args) {
    classic_call = args;
}

void trace_end_classic(void) {
    classic_call = NULL;
}

/* Writing ------------------------------------------------------------------------------------- */

static void add_sizes(trace_line *line, unsigned takes, const clave_blas_args *args) {
    const clave_convolution *window = &args->convolution;
    const struct {
        unsigned needs;
        const char *flag;
        int64_t value;
    } sizes[] = {
        {CLAVE_TAKES_M, "-m", args->m},
        {CLAVE_TAKES_N, takes & CLAVE_TAKES_CONVOLUTION ? "--kernels" : "-n", args->n},
        {CLAVE_TAKES_K, "-k", args->k},
        {CLAVE_TAKES_KL_KU, "--kl", args->kl},
        {CLAVE_TAKES_KL_KU, "--ku", args->ku},
        {CLAVE_TAKES_BATCH, "--batch", args->batch},
        {CLAVE_TAKES_CONVOLUTION, "--channels", window->channels},
        {CLAVE_TAKES_CONVOLUTION, "--height", window->height},
        {CLAVE_TAKES_CONVOLUTION, "--width", window->width},
        {CLAVE_TAKES_CONVOLUTION, "--kernelh", window->kernel_h},
        {CLAVE_TAKES_CONVOLUTION, "--kernelw", window->kernel_w},
        {CLAVE_TAKES_CONVOLUTION, "--padh", window->pad_h},
        {CLAVE_TAKES_CONVOLUTION, "--padw", window->pad_w},
        {CLAVE_TAKES_CONVOLUTION, "--strideh", window->stride_h},
        {CLAVE_TAKES_CONVOLUTION, "--stridew", window->stride_w},
        {CLAVE_TAKES_CONVOLUTION, "--dilationh", window->dilation_h},
        {CLAVE_TAKES_CONVOLUTION, "--dilationw", window->dilation_w},
    };
    for (size_t i = 0; i < COUNT(sizes); i++)
        if (takes & sizes[i].needs)
            trace_add(line, " %s %" PRId64, sizes[i].flag, sizes[i].value);
}

static void add_options(trace_line *line, unsigned takes, const clave_blas_args *args) {
    const struct {
        unsigned needs;
        const char *flag;
        unsigned value;
        const char *words[3];
    } options[] = {
        {CLAVE_TAKES_LAYOUT, "layout", args->layout, {"col", "row"}},
        {CLAVE_TAKES_SIDE, "side", args->side, {"left", "right"}},
        {CLAVE_TAKES_UPLO, "uplo", args->uplo, {"lower", "upper"}},
        {CLAVE_TAKES_TRANSA, "transa", args->transa, {"n", "t", "c"}},
        {CLAVE_TAKES_TRANSB, "transb", args->transb, {"n", "t", "c"}},
        {CLAVE_TAKES_DIAG, "diag", args->unit_diagonal, {"nonunit", "unit"}},
        {CLAVE_TAKES_CONVOLUTION,
         "kernelmode",
         args->convolution.flip,
         {"correlation", "convolution"}},
    };
    for (size_t i = 0; i < COUNT(options); i++)
        if (takes & options[i].needs)
            trace_add(line, " --%s %s", options[i].flag, options[i].words[options[i].value]);
}

/* A result scaled by Inf or NaN could not be verified, so such a scalar is left to its default. */
static void add_scalar(trace_line *line, const char *flag, clave_scalar value, bool complex) {
    if (!isfinite(value.re) || (complex && !isfinite(value.im)))
        return;
    trace_add(line, " --%s ", flag);
    trace_add_number(line, value.re);
    if (complex && value.im != 0) {
        trace_add(line, "%s", value.im > 0 ? "+" : "");
        trace_add_number(line, value.im);
        trace_add(line, "i");
    }
}

/* Only what differs from a tight layout. */
static void add_operand(trace_line *line, const clave_blas_args *args, const clave_operand *operand,
                        const clave_operand_info *info) {
    if (!info->stride_name)
        return;
    int letter = tolower(info->name[0]);
    if (operand->stride != info->min_stride)
        trace_add(line, " --%s %" PRId64, info->stride_name, operand->stride);
    if (operand->offset)
        trace_add(line, " --off%c %" PRId64, letter, operand->offset);
    if (args->routine == CLAVE_GEMM_STRIDED_BATCHED &&
        operand->batch_stride != info->min_batch_stride)
        trace_add(line, " --stride%c %" PRId64, letter, operand->batch_stride);
}

static void write_call(const clave_blas_args *args, clave_math math) {
    const clave_routine_info *row = clave_routine_at(args->routine);
    bool complex = is_complex(args->precision);
    trace_line line = {0};
    trace_add(&line, "%s -p %c", row->name, (char)args->precision);
    add_sizes(&line, row->takes, args);
    add_options(&line, row->takes, args);
    if (row->takes & CLAVE_TAKES_ALPHA)
        add_scalar(&line, "alpha", args->alpha, complex && !(row->takes & CLAVE_TAKES_REAL_ALPHA));
    if (row->takes & CLAVE_TAKES_BETA)
        add_scalar(&line, "beta", args->beta, complex && !(row->takes & CLAVE_TAKES_REAL_BETA));
    clave_blas_info info;
    if (clave_blas_describe(args, &info) == CLAVE_OK)
        for (int i = 0; i < info.operand_count; i++)
            add_operand(&line, args, &args->operands[i], &info.operands[i]);
    if (math == CLAVE_MATH_SPLIT)
        trace_add(&line, " --math split");
    trace_write(&line);
}

/* From views back to classic arguments -------------------------------------------------------- */

static const clave_view *last_view(const view_call *made) {
    size_t last = COUNT(made->views) - 1;
    while (!made->views[last])
        last--;
    return made->views[last];
}

/* The operand with a structure or a special storage, or else the first. */
static const clave_view *special_view(const view_call *made) {
    for (size_t i = 0; i < COUNT(made->views) && made->views[i]; i++)
        if (made->views[i]->structure != CLAVE_GENERAL)
            return made->views[i];
    return made->views[0];
}

/* The family's row that agrees best with the views. */
static const clave_routine_info *nearest_routine(const view_call *made) {
    const clave_view *special = special_view(made);
    const clave_view *conjugated = made->views[made->family == CLAVE_GER];
    bool plain = made->family == CLAVE_GEMM && special == last_view(made);
    const clave_routine_info *best = NULL;
    const clave_routine_info *row;
    int best_score = -1;
    for (clave_routine id = 0; (row = clave_routine_at(id)); id++) {
        int score = 8 * (strchr(row->precisions, (char)special->precision) != NULL) +
                    4 * (!(row->takes & CLAVE_TAKES_ITEMS) == !made->items) +
                    2 * (row->storage == special->storage) +
                    (row->structure == (plain ? CLAVE_GENERAL : special->structure)) +
                    2 * (!(row->takes & CLAVE_TAKES_BATCH) == (special->batch == 1)) +
                    ((id == CLAVE_DOTC || id == CLAVE_GERC) && conjugated->conjugate);
        if (row->family == made->family && score > best_score) {
            best = row;
            best_score = score;
        }
    }
    return best;
}

static clave_transpose transposition(const clave_view *view, clave_layout layout, bool hermitian) {
    if (view_by_rows(view) == (layout == CLAVE_ROW_MAJOR))
        return CLAVE_NO_TRANSPOSE;
    return hermitian ? CLAVE_CONJUGATE_TRANSPOSE : CLAVE_TRANSPOSE;
}

static void recover_shape(const view_call *made, const clave_routine_info *row,
                          clave_blas_args *args) {
    const clave_view *a = made->views[0];
    const clave_view *output = last_view(made);
    const clave_view *special = special_view(made);
    bool takes_trans = row->takes & CLAVE_TAKES_TRANSA;
    bool matrix_first =
        row->family == CLAVE_GEMV || row->family == CLAVE_TRMV || row->family == CLAVE_TRSV;
    bool of_stored = row->family == CLAVE_GEMV || row->family == CLAVE_OMATCOPY;

    if (view_by_rows(matrix_first ? a : output) && !(matrix_first && takes_trans))
        args->layout = CLAVE_ROW_MAJOR;
    if (takes_trans)
        args->transa = transposition(
            a, args->layout,
            row->structure == CLAVE_HERMITIAN ||
                (a->conjugate && row->family != CLAVE_SYRK && row->family != CLAVE_SYR2K));
    if (row->family == CLAVE_GEMM) {
        args->transb = transposition(made->views[1], args->layout, made->views[1]->conjugate);
        args->side = special == a ? CLAVE_LEFT : CLAVE_RIGHT;
    }
    clave_view stored = args->transa ? clave_transposed(*a) : *a;
    const clave_view *sized = of_stored || matrix_first ? &stored : output;
    args->m = sized->rows;
    args->n = row->takes & (CLAVE_TAKES_LAYOUT | CLAVE_TAKES_CONVOLUTION)
                  ? sized->cols
                  : a->rows * a->cols * a->batch;
    args->k = a->storage == CLAVE_BANDED ? (a->uplo == CLAVE_LOWER ? a->below : a->above) : a->cols;
    args->kl = stored.below;
    args->ku = stored.above;
    args->uplo = special == a ? stored.uplo : special->uplo;
    args->unit_diagonal = a->unit_diagonal;
    args->batch = made->items ? made->item_count : a->batch;
}

/* Keeps each leading dimension and increment that classic BLAS can express. */
static void recover_strides(const view_call *made, clave_blas_args *args) {
    clave_blas_info info;
    if (clave_blas_default_strides(args) != CLAVE_OK ||
        clave_blas_describe(args, &info) != CLAVE_OK)
        return;
    for (size_t i = 0; i < COUNT(made->views) && made->views[i]; i++) {
        const clave_view *view = made->views[i];
        int64_t ld = max64(view->row_stride, view->col_stride) + (view->storage == CLAVE_BANDED);
        bool is_vector = islower(info.operands[i].name[0]);
        if (!is_vector)
            args->operands[i].stride = max64(ld, info.operands[i].min_stride);
        else if (view->cols == 1)
            args->operands[i].stride = view->row_stride;
        args->operands[i].batch_stride = abs64(view->batch_stride);
    }
}

static clave_blas_args classic_form(const view_call *made) {
    const clave_routine_info *row = nearest_routine(made);
    clave_blas_args args = {.routine = row->routine,
                            .precision = made->views[0]->precision,
                            .alpha = made->alpha,
                            .beta = made->beta,
                            .items = made->items};
    if (made->geometry)
        args.convolution = *made->geometry;
    recover_shape(made, row, &args);
    recover_strides(made, &args);
    return args;
}

clave_status end_traced(job *job, const view_call *made) {
    clave_status status = job_end(job);
    if (status == CLAVE_OK && trace_wanted()) {
        clave_blas_args args = classic_call ? *classic_call : classic_form(made);
        write_call(&args, job->call->math);
    }
    return status;
}
