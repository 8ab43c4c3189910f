#include "blas/gemm/emulation/layout.h"

#include "blas/gemm/select.h"
#include "blas/scalar.h"
#include "blas/view.h"

#include <math.h>

enum {
    MIN_LENGTH = 32,
    MAX_SIDE = 1 << 22,
    MIN_BATCHED_WORK = 1 << 21, /* of each member, which takes launches of its own */
    MAX_BLOCK_SIDE = 1 << 15,   /* keeps int32 sums, and counts of work-items, from overflowing */
    LEAST_BLOCK_SIDE = 128,
    ALIGNMENT = 128,
    SHARE_OF_MEMORY = 10 /* which the pool of workspace keeps between calls */
};

/* For the model. The guard takes so many moduli on dense data, and its launches add up. */
enum { USUAL_REAL_MODULI = 16, USUAL_COMPLEX_MODULI = 18, LAUNCHES = 20 };
enum { DOUBLES_AN_INPUT = 10, DOUBLES_AN_OUTPUT = 20 };
#define PASS_SLOWNESS 1.5 /* of the kernels that make and undo planes, beside a copy */
#define LEAST_GAIN 1.1
#define MOST_WASTE 0.04 /* of the native product's time, on data that is sent to it */
#define MOST_ASKED_WASTE 0.1
#define LONG_NS 2e6

static int64_t planes_of(const gemm_product *product, int moduli) {
    return is_complex(product->precision) ? 2 * moduli : moduli;
}

static void place_planes(const gemm_product *product, emulation_layout *l) {
    int64_t planes = planes_of(product, l->most_moduli);
    int64_t line = round_up(l->length, ALIGNMENT);
    l->b_at = planes * line * l->rows;
    l->c_at = l->b_at + planes * line * l->cols;
    l->bytes = l->c_at + planes * round_up(l->rows, ALIGNMENT) * l->cols;
}

static int64_t even_share(int64_t whole, int64_t most) {
    return min64(whole, round_up(ceil_div(whole, ceil_div(whole, most)), LEAST_BLOCK_SIDE));
}

/* The bytes that blocks move beyond what whole planes would. Each row of blocks has B's planes made
 * again. Cutting k does the same to A's for each column, and costs passes over C's. */
static double cost_of_cuts(const gemm_product *product, const emulation_layout *l) {
    int64_t m = product->c.rows, n = product->c.cols, k = product->a.cols;
    double down = (double)ceil_div(m, l->rows), across = (double)ceil_div(n, l->cols);
    double pieces = (double)ceil_div(k, l->length);
    double planes = (double)planes_of(product, l->most_moduli);
    double remade = (down - 1) * (double)n + (pieces > 1 ? across - 1 : 0) * (double)m;
    double reread = (across - 1) * (double)m + (down - 1) * (double)n;
    return (remade * ((double)type_bytes(product->precision) + planes) + reread * planes) *
               (double)k +
           (pieces - 1) * 2 * planes * (double)m * (double)n;
}

/* The next smaller share of a size, or 0. */
static int64_t halved(int64_t whole, int64_t share) {
    return share > LEAST_BLOCK_SIDE ? even_share(whole, round_up(share / 2, LEAST_BLOCK_SIDE)) : 0;
}

#define EACH_SHARE(share, whole)                                                                   \
    for ((share) = even_share(whole, MAX_BLOCK_SIDE); (share); (share) = halved(whole, share))

/* A triangular C's blocks are square, so that its diagonal is theirs. */
static bool cut_to_fit(const device_facts *facts, const gemm_product *product,
                       emulation_layout *best) {
    int64_t cap = min64(facts->memory_bytes / SHARE_OF_MEMORY, facts->max_buffer_bytes);
    double least = INFINITY;
    emulation_layout l = *best;
    EACH_SHARE (l.length, product->a.cols)
        EACH_SHARE (l.rows, product->c.rows)
            EACH_SHARE (l.cols, product->c.cols) {
                place_planes(product, &l);
                if (l.bytes > cap || (product->c.structure != CLAVE_GENERAL && l.rows != l.cols))
                    continue;
                double cost = cost_of_cuts(product, &l);
                *best = cost < least ? l : *best;
                least = fmin(cost, least);
                if (cost == 0)
                    return true;
                break;
            }
    return isfinite(least);
}

static clave_view planes_at(clave_precision type, cl_mem space, int64_t at, int64_t length,
                            int64_t lines, int64_t count) {
    int64_t ld = round_up(length, ALIGNMENT);
    clave_view first =
        clave_matrix(type, space, at / type_bytes(type), CLAVE_COLUMN_MAJOR, length, lines, ld);
    return clave_batched(first, count, count > 1 ? ld * lines : 0);
}

gemm_product emulation_planes(const gemm_product *product, const emulation_layout *layout,
                              plane_kind kind, emulation_block block, cl_mem space) {
    bool residues = kind == OF_RESIDUES;
    clave_precision type = residues ? CLAVE_INT8 : CLAVE_BFLOAT;
    int64_t count = residues ? planes_of(product, layout->most_moduli) : 1;
    bool is_at_corner = block.row == 0 && block.col == 0 && block.first == 0;
    gemm_product planes = {
        .precision = CLAVE_SINGLE,
        .alpha = SCALAR(1),
        .beta = SCALAR(block.first > 0),
        .a = clave_transposed(planes_at(type, space, 0, block.length, block.rows, count)),
        .b =
            clave_transposed(planes_at(type, space, layout->b_at, block.length, block.cols, count)),
        .c = planes_at(residues ? type : CLAVE_SINGLE, space, layout->c_at, block.rows, block.cols,
                       count),
        .a_clip = is_at_corner ? product->a_clip : 0,
        .b_clip = is_at_corner ? product->b_clip : 0,
        .items_aligned = true};
    if (product->c.structure != CLAVE_GENERAL && block.row == block.col)
        planes.c = clave_structured(planes.c, CLAVE_SYMMETRIC, product->c.uplo);
    return planes;
}

/* Infinite where the profile does not say: on the cpu path, and for the smallest products. */
static double nanoseconds_of(const device_facts *facts, const tuning *set, gemm_product product) {
    gemm_candidate best;
    product.room = WORKSPACE_FLOOR;
    return gemm_select(facts, set, &product, 0, &best) && best.tile ? best.estimate.nanoseconds
                                                                    : INFINITY;
}

/* Of all blocks' planes: making them, multiplying them, and reading the results. */
static double planes_nanoseconds(const device_facts *facts, const tuning *set,
                                 const gemm_product *product, const emulation_layout *l,
                                 plane_kind kind) {
    emulation_block block = {.rows = l->rows, .cols = l->cols, .length = l->length};
    gemm_product planes = emulation_planes(product, l, kind, block, NULL);
    gemm_model model = gemm_model_of(facts, set, &planes);
    double blocks =
        (double)(ceil_div(product->c.rows, l->rows) * ceil_div(product->c.cols, l->cols));
    double steps = blocks * (double)ceil_div(product->a.cols, l->length);
    double count = (double)planes.c.batch, element = (double)type_bytes(product->precision);
    double a_steps =
        l->length < product->a.cols ? steps : (double)ceil_div(product->c.rows, l->rows);
    double inputs = (a_steps * (double)l->rows + steps * (double)l->cols) * (double)l->length;
    double outputs = blocks * (double)(l->rows * l->cols);
    double bytes = inputs * (element + count * (double)type_bytes(planes.a.precision)) +
                   outputs * (element + count * (double)type_bytes(planes.c.precision));
    return steps * (nanoseconds_of(facts, set, planes) + 4 * model.costs->follow_ns) +
           PASS_SLOWNESS * bytes / (model.costs->memory_gbps * model.processors);
}

/* At the best rate of any tile. It takes no search, which a brief product would notice. */
static double least_nanoseconds(const gemm_model *model) {
    const gemm_product *product = model->product;
    const tile_list *list = &model->costs->tiles[profile_index(product->precision)];
    int64_t gflops = 1;
    for (const gemm_tile *tile = list->at; tile < list->at + list->count; tile++)
        gflops = max64(gflops, tile->gflops);
    return (is_complex(product->precision) ? 8.0 : 2.0) * (double)product->c.rows *
           (double)product->c.cols * (double)product->a.cols / (double)gflops / model->processors;
}

static double guard_nanoseconds(const gemm_model *model) {
    return LAUNCHES * model->costs->follow_ns + PASS_SLOWNESS * model->memory_ns;
}

/* Where emulation is asked for outright, only long products mind what a refusal would waste. */
static bool can_afford_measuring(const device_facts *facts, const tuning *set,
                                 const gemm_product *product, const emulation_layout *l) {
    gemm_product member = *product;
    member.c = view_members(member.c, 0, 1);
    gemm_model model = gemm_model_of(facts, set, &member);
    if (least_nanoseconds(&model) < LONG_NS)
        return true;
    double native = nanoseconds_of(facts, set, member);
    return isinf(native) ||
           guard_nanoseconds(&model) + planes_nanoseconds(facts, set, product, l, OF_MAGNITUDES) <
               MOST_ASKED_WASTE * native;
}

/* Leaves the guard only the choices that are faster than the native product. */
static bool pays(const device_facts *facts, const tuning *set, const gemm_product *product,
                 emulation_layout *l) {
    gemm_product member = *product;
    member.c = view_members(member.c, 0, 1);
    double m = (double)member.c.rows, n = (double)member.c.cols, k = (double)member.a.cols;
    gemm_model model = gemm_model_of(facts, set, &member);
    double guard = guard_nanoseconds(&model);
    if (least_nanoseconds(&model) < guard)
        return false;
    double native = nanoseconds_of(facts, set, *product) / (double)product->c.batch;
    double doubles = native * (DOUBLES_AN_INPUT * (1 / m + 1 / n) + DOUBLES_AN_OUTPUT / k);
    int usual = is_complex(product->precision) ? USUAL_COMPLEX_MODULI : USUAL_REAL_MODULI;
    for (; isfinite(native) && l->most_moduli >= usual; l->most_moduli--) {
        if (!cut_to_fit(facts, product, l))
            continue;
        double time = guard + doubles + planes_nanoseconds(facts, set, product, l, OF_RESIDUES);
        if (LEAST_GAIN * time > native)
            continue;
        double measuring = planes_nanoseconds(facts, set, product, l, OF_MAGNITUDES);
        l->may_measure = guard + measuring < MOST_WASTE * native;
        return true;
    }
    return false;
}

const char *emulation_lay_out(const device_facts *facts, const tuning *set,
                              const gemm_product *product, emulation_layout *layout) {
    const clave_view *c = &product->c;
    int64_t k = product->a.cols;
    if (k < MIN_LENGTH || max64(k, max64(c->rows, c->cols)) > MAX_SIDE)
        return "k is under 32, or a size over 2^22";
    bool is_small = (double)c->rows * (double)c->cols * (double)k < MIN_BATCHED_WORK;
    if (product->items || (c->batch > 1 && (is_small || product->fusion)))
        return "a batch must be strided, unfused and of large members";
    *layout = (emulation_layout){.most_moduli = is_complex(product->precision) ? MOST_MODULI
                                                                               : MOST_REAL_MODULI};
    if (product->math == CLAVE_MATH_AUTO)
        return pays(facts, set, product, layout) ? NULL : "emulation would not pay";
    if (!cut_to_fit(facts, product, layout))
        return "memory is short";
    layout->may_measure = can_afford_measuring(facts, set, product, layout);
    return NULL;
}
