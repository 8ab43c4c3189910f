#include "blas/gemm/emulation/steps.h"

#include "blas/gemm/arguments.h"
#include "blas/gemm/pack.h"

/* As in the kernels. */
enum { PLAN_BYTES = 4096, LINE_SUMS_BYTES = 32, PATCH_LENGTH = 64, PATCH_ITEMS = 256 };

typedef struct {
    cl_long line, first, lines, length;
    cl_long first_line;
    cl_long offset, line_stride, plane_stride;
} operand_block;

typedef struct {
    cl_long row, col, rows, cols;
    cl_long offset, col_stride, plane_stride;
} result_block;

enum { GROUP = 256, ITEMS_A_UNIT = 2048, MOST_SHARES = 256, LEAST_SHARE = 16 };

#define GUARD "scalar structure emulation_plan emulation_moduli emulation_guard"
#define PLANES "scalar structure emulation_plan emulation_planes"

/* These kernels take a group of any size. PoCL builds one for each. */
static int64_t group_for(const job *job, const kernel *built) {
    int64_t most = job->facts->is_cpu ? 1 : GROUP;
    return built ? INT64_C(1) << floor_log2(min64(most, built->max_group)) : 1;
}

static void launch_items(const emulation *e, const char *files, const char *name, int64_t items,
                         const kernel_arg *args, size_t count) {
    program_spec spec = {.files = files, .precision = e->product->precision};
    kernel *built = job_kernel(e->job, &spec, name);
    int64_t group = items > 1 ? group_for(e->job, built) : 1;
    job_launch(e->job, built, line_of(ceil_div(items, group), group), args, count);
}

#define RUN(e, files, name, items, ...)                                                            \
    launch_items(e, files, name, items, (const kernel_arg[]){__VA_ARGS__},                         \
                 COUNT(((const kernel_arg[]){__VA_ARGS__})))

/* Among how many work-items each line is shared, so that they fill the device. */
static cl_int shares_of(const job *job, int64_t lines, int64_t length) {
    int64_t filling =
        job->facts->is_cpu ? 1 : (int64_t)job->facts->compute_units * ITEMS_A_UNIT / lines;
    int64_t wanted = min64(min64(filling, length / LEAST_SHARE), MOST_SHARES);
    return (cl_int)max64(INT64_C(1) << ceil_log2(wanted), least_shares(job->facts, length, 2));
}

static const clave_view *operand_of(const emulation *e, int operand) {
    return operand ? &e->product->b : &e->product->a;
}

void emulation_lease(emulation *e) {
    int64_t bytes = e->layout.bytes, lines = 0;
    for (int operand = 0; operand < 2; operand++) {
        const clave_view *x = operand_of(e, operand);
        bytes = max64(bytes, x->rows * shares_of(e->job, x->rows, x->cols) * LINE_SUMS_BYTES);
        lines += x->rows;
    }
    e->space = job_workspace(e->job, (size_t)bytes);
    e->plan = job_workspace(e->job, PLAN_BYTES + (size_t)lines * sizeof(cl_double));
}

void guard_by_angles(const emulation *e) {
    cl_int k = (cl_int)e->product->a.cols, may_measure = e->layout.may_measure;
    for (cl_int operand = 0; operand < 2; operand++) {
        const clave_view *x = operand_of(e, operand);
        kernel_source source = to_kernel_source(x);
        cl_int lines = (cl_int)x->rows, shares = shares_of(e->job, lines, k);
        cl_int first_line = operand ? (cl_int)e->product->a.rows : 0;
        RUN(e, GUARD, "scan_lines", (int64_t)lines * shares, ARG(source), ARG(x->buffer),
            ARG(e->space), ARG(shares), ARG(operand), ARG(e->plan));
        RUN(e, GUARD, "judge_lines", lines, ARG(e->space), ARG(shares), ARG(lines), ARG(k),
            ARG(operand), ARG(first_line), ARG(e->plan));
    }
    RUN(e, GUARD, "decide_by_angles", 1, ARG(e->plan), ARG(k), ARG(e->layout.most_moduli),
        ARG(may_measure));
}

void guard_by_sums(const emulation *e) {
    cl_int k = (cl_int)e->product->a.cols;
    RUN(e, GUARD, "decide_by_sums", 1, ARG(e->plan), ARG(k), ARG(e->layout.most_moduli));
}

void guard_tabulate(const emulation *e) {
    RUN(e, GUARD, "tabulate", MOST_MODULI + 1, ARG(e->plan));
}

void guard_conclude(const emulation *e, cl_mem tally, cl_mem note) {
    RUN(e, GUARD, "conclude", 1, ARG(e->plan), ARG(tally), ARG(note));
}

void make_planes(const emulation *e, plane_kind kind, int operand, emulation_block block,
                 const clave_view *to) {
    const clave_view *x = operand_of(e, operand);
    kernel_source source = to_kernel_source(x);
    operand_block at = {.line = operand ? block.col : block.row,
                        .first = block.first,
                        .lines = to->rows,
                        .length = to->cols,
                        .first_line = operand ? e->product->a.rows : 0,
                        .offset = to->offset,
                        .line_stride = to->row_stride,
                        .plane_stride = to->batch_stride};
    int patch_lines = PATCH_ITEMS / PATCH_LENGTH * (is_complex(x->precision) ? 4 : 8);
    int64_t patches = ceil_div(at.lines, patch_lines) * ceil_div(at.length, PATCH_LENGTH);
    RUN(e, PLANES, kind == OF_RESIDUES ? "make_residues" : "make_magnitudes", patches * PATCH_ITEMS,
        ARG(source), ARG(x->buffer), ARG(at), ARG(e->space), ARG(e->plan));
}

void take_least_sum(const emulation *e, const clave_view *sums) {
    cl_int rows = (cl_int)sums->rows, cols = (cl_int)sums->cols;
    cl_int triangle = sums->structure == CLAVE_GENERAL ? 0 : sums->uplo == CLAVE_LOWER ? 1 : -1;
    cl_int shares = shares_of(e->job, rows, cols);
    RUN(e, PLANES, "find_least_sum", (int64_t)rows * shares, ARG(e->space), ARG(sums->offset),
        ARG(rows), ARG(cols), ARG(sums->col_stride), ARG(triangle), ARG(shares), ARG(e->plan));
}

void rebuild_block(const emulation *e, emulation_block block, const clave_view *residues) {
    program_spec spec = {
        .files = "scalar gemm_tile gemm_epilogue gemm_lanes emulation_plan emulation_rebuild"};
    gemm_define_product(&spec, e->job->facts, e->product);
    gemm_define_lanes(&spec, e->job->facts);
    kernel *built = job_kernel(e->job, &spec, "rebuild");
    result_block at = {block.row,
                       block.col,
                       block.rows,
                       block.cols,
                       residues->offset,
                       residues->col_stride,
                       residues->batch_stride};
    int64_t items = ceil_div(block.rows, is_complex(e->product->precision) ? 2 : 4);
    int64_t group = min64(group_for(e->job, built), INT64_C(1) << ceil_log2(items));
    gemm_cut cut = {block.rows,
                    block.cols,
                    1,
                    1,
                    group,
                    ceil_div(items, group) * block.cols,
                    .more = {ARG(at), ARG(e->space), ARG(e->plan)}};
    if (!gemm_launch(e->job, built, e->product, cut))
        job_check(e->job, CLAVE_OPENCL_FAILED);
}
