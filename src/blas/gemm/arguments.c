#include "blas/gemm/arguments.h"

#include "blas/scalar.h"
#include "runtime/refusal.h"

#include <stddef.h>

/* These three mirror gemm_tile.cl. */
typedef struct {
    cl_long offset, row_stride, col_stride, batch_stride;
} kernel_layout;

typedef struct {
    kernel_layout layout;
    cl_long conjugate, clip;
} kernel_operand;

typedef struct {
    cl_long m, n, k;
    kernel_operand a, b;
    kernel_layout c;
    cl_long triangle, hermitian;
    cl_long tiles_m, tiles_n, parts, part_length;
    cl_long tiles, tiles_a_square;
    cl_long first_member, members;
    kernel_layout old, bias, row_scales, col_scales; /* from here on, for a fused product alone */
    cl_long alpha_offset, beta_offset;
    cl_long bias_type, bias_by_row, activation;
} kernel_product;

/* NVIDIA's limit for a grid's second and third dimension. */
enum { MAX_MEMBERS_A_LAUNCH = 65535, MAX_ARGUMENTS = 17 };

/* Small groups spread a few sums over the device, but a GPU starts only about one a nanosecond. */
enum { SUM_GROUP = 64, LARGE_SUM_GROUP = 256, MANY_SUMS = 1 << 15 };

void gemm_define_product(program_spec *spec, const device_facts *facts,
                         const gemm_product *product) {
    const gemm_fusion *f = product->fusion;
    spec->precision = product->precision;
    define(spec, "A_TYPE", product->a.precision);
    define(spec, "B_TYPE", product->b.precision);
    define(spec, "C_TYPE", product->c.precision);
    define(spec, "FUSED", f != NULL);
    define(spec, "SCALES",
           f && !is_complex(product->precision) &&
               (facts->is_cpu || f->row_scales.buffer || f->col_scales.buffer));
    define(spec, "ACTIVATION", !f ? 0 : facts->is_cpu ? -1 : (int)f->activation);
    if (product->moduli)
        define(spec, "RESIDUES", 1);
}

static kernel_layout layout_of(const clave_view *x, bool transposed) {
    int64_t bytes = type_bytes(x->precision);
    return (kernel_layout){x->offset * bytes, (transposed ? x->col_stride : x->row_stride) * bytes,
                           (transposed ? x->row_stride : x->col_stride) * bytes,
                           x->batch > 1 ? x->batch_stride * bytes : 0};
}

static kernel_product to_kernel_product(const gemm_product *product, gemm_cut cut) {
    const clave_view *c = &product->c;
    int64_t k = product->a.cols;
    int64_t part_length = round_up(ceil_div(max64(k, 1), cut.parts), cut.tile_k);
    int64_t triangle = c->uplo == CLAVE_LOWER ? 1 : -1;
    return (kernel_product){
        .m = c->rows,
        .n = c->cols,
        .k = k,
        .a = {layout_of(&product->a, false), product->a.conjugate, product->a_clip},
        .b = {layout_of(&product->b, false), product->b.conjugate, product->b_clip},
        .c = layout_of(c, false),
        .triangle = c->structure == CLAVE_GENERAL ? 0 : triangle,
        .hermitian = c->structure == CLAVE_HERMITIAN,
        .tiles_m = ceil_div(c->rows, cut.tile_m),
        .tiles_n = ceil_div(c->cols, cut.tile_n),
        .parts = ceil_div(max64(k, 1), part_length),
        .part_length = part_length,
        .tiles = gemm_tile_count(c, cut.tile_m, cut.tile_n),
        .tiles_a_square = gemm_tiles_a_square(c, cut.tile_m, cut.tile_n),
    };
}

/* Completes `p`, and lists the buffers in FUSED_BUFFERS' order. */
static kernel_arg *add_fusion(const gemm_product *product, kernel_product *p, kernel_arg *args) {
    static cl_mem none;
    const gemm_fusion *f = product->fusion;
    bool swap = product->transposed;
    const clave_view *by_row = swap ? &f->col_scales : &f->row_scales;
    const clave_view *by_col = swap ? &f->row_scales : &f->col_scales;
    p->old = layout_of(&f->old, swap);
    p->bias = layout_of(&f->bias, swap);
    p->row_scales = layout_of(by_row, swap);
    p->col_scales = layout_of(by_col, swap);
    p->alpha_offset = layout_of(&f->alpha, false).offset;
    p->beta_offset = layout_of(&f->beta, false).offset;
    p->bias_type = f->bias.precision;
    p->bias_by_row = f->bias_by_row != swap;
    p->activation = f->activation;
    *args++ = ARG(f->old.buffer);
    *args++ = ARG(f->bias.buffer);
    *args++ = ARG(by_row->buffer);
    *args++ = ARG(by_col->buffer);
    *args++ = p->k ? ARG(f->alpha.buffer) : ARG(none);
    *args++ = ARG(f->beta.buffer);
    return args;
}

static kernel *sum_kernel(job *job, const gemm_product *product, int64_t parts, int64_t *group) {
    kernel *found = NULL;
    do {
        program_spec spec = {.files = "scalar gemm_tile gemm_epilogue gemm_sum"};
        gemm_define_product(&spec, job->facts, product);
        /* AMD's and Intel's compilers would spill more. */
        int64_t most = job->facts->sub_group ? 64 / type_bytes(product->precision) : 32;
        define(&spec, "LOADS", parts > 12 && !job->facts->is_cpu ? most : 4);
        define(&spec, "SUM_GROUP", *group);
        found = job_kernel(job, &spec, "gemm_sum");
    } while (group_shrinks(found, group));
    return found;
}

bool gemm_launch(job *job, kernel *kernel, const gemm_product *product, gemm_cut cut) {
    kernel_product p = to_kernel_product(product, cut);
    kernel_scalar alpha = to_kernel_scalar(product->precision, product->alpha);
    kernel_scalar beta = to_kernel_scalar(product->precision, product->beta);
    int64_t batch = product->c.batch;
    bool is_large = p.m * p.n * batch >= MANY_SUMS && job->facts->max_group >= LARGE_SUM_GROUP;
    int64_t sum_group = is_large && !job->facts->is_cpu ? LARGE_SUM_GROUP : SUM_GROUP;
    bool sums_later = p.parts > 1 && !cut.relay_bytes;
    struct kernel *sum_parts = sums_later ? sum_kernel(job, product, p.parts, &sum_group) : NULL;
    cl_mem sums = sums_later        ? job_workspace(job, (size_t)gemm_part_bytes(product, p.parts))
                  : cut.relay_bytes ? job_zeros(job, (size_t)cut.relay_bytes)
                                    : NULL;
    kernel_arg args[MAX_ARGUMENTS] = {
        {product->fusion ? sizeof p : offsetof(kernel_product, old), &p},
        SCALAR_ARG(alpha),
        SCALAR_ARG(beta),
        ARG(product->a.buffer),
        ARG(product->b.buffer),
        ARG(product->c.buffer),
        product->moduli ? ARG(product->moduli) : ARG(product->items),
        ARG(sums)};
    size_t shared = product->fusion ? (size_t)(add_fusion(product, &p, args + 8) - args) : 8;
    size_t count = shared;
    for (size_t i = 0; i < COUNT(cut.more) && cut.more[i].size; i++)
        args[count++] = cut.more[i];

    bool refused = false;
    int64_t most = cut.workers ? batch : MAX_MEMBERS_A_LAUNCH;
    for (; p.first_member < batch && !refused; p.first_member += most) {
        p.members = min64(batch - p.first_member, most);
        grid tiles = {{p.tiles, p.parts, p.members}, {cut.group, 1, 1}};
        grid elements = {{ceil_div(p.m * p.n, sum_group), 1, p.members}, {sum_group, 1, 1}};
        refused = !job_try_launch(
            job, kernel, cut.workers ? line_of(cut.workers, cut.group) : tiles, args, count);
        if (sums_later && !refused)
            job_launch(job, sum_parts, elements, args, shared);
    }
    job_return_workspace(job, sums);
    return !refused;
}
