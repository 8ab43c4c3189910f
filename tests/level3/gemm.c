/* Everything that runs on the GEMM engine alone, against OpenBLAS, on seeded random cases. */
#include "base/integers.h"
#include "level3/operand.h"
#include "level3/scope.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>

typedef enum { GEMM, GEMM_ITEMS, SYRK, SYR2K, TRMM } routine;

typedef struct {
    routine routine;
    clave_precision precision;
    int64_t m, n, k, batch;
    clave_structure a, b, c;
    clave_math math;
    bool by_columns; /* or else every matrix lies at random, */
    bool along_k;    /* unless both operands are to lie so, in aligned runs */
} product;

typedef struct {
    operand a, b, c;
    clave_scalar alpha, beta;
} arguments;

/* Multiples of 1/8, which every precision holds. */
static clave_scalar random_scalar(uint64_t *seed, bool imaginary, int zero_one_in) {
    if (one_in(seed, zero_one_in))
        return (clave_scalar){0, 0};
    if (one_in(seed, 4))
        return (clave_scalar){1, 0};
    return (clave_scalar){(double)random_between(seed, -4, 3) / 4 + 0.125,
                          imaginary ? (double)random_between(seed, -4, 4) / 8 : 0};
}

static double complex value_of(clave_scalar x) {
    return x.re + x.im * I;
}

static bool lies_in_runs(clave_view x) {
    return x.row_stride == 1 && x.col_stride > 0 && x.batch_stride >= 0;
}

static operand draw_operand(uint64_t *seed, const product *p, int64_t rows, int64_t cols,
                            clave_structure structure, bool aligned, bool is_input) {
    clave_view view;
    do
        view = random_placement(seed, p->precision, rows, cols, p->batch, aligned);
    while (is_input && p->along_k ? !lies_in_runs(rows == p->k ? view : clave_transposed(view))
                                  : p->by_columns && view.row_stride != 1);
    view = clave_structured(view, structure, (clave_uplo)random_between(seed, 0, 1));
    view.unit_diagonal = structure == CLAVE_TRIANGULAR && one_in(seed, 3);
    view.conjugate = is_input && is_complex(p->precision) && one_in(seed, 3);
    return random_operand(seed, view);
}

static arguments draw_arguments(uint64_t *seed, const product *p) {
    bool aligned = one_in(seed, 2) || p->along_k;
    bool real_beta = !is_complex(p->precision) || p->c == CLAVE_HERMITIAN;
    bool real_alpha = !is_complex(p->precision) || (real_beta && p->routine != SYR2K);
    arguments x;
    x.alpha = random_scalar(seed, !real_alpha, p->m * p->n * p->k > 1 << 22 ? 1000 : 12);
    x.beta = p->routine == TRMM ? (clave_scalar){0, 0} : random_scalar(seed, !real_beta, 3);
    x.a = draw_operand(seed, p, p->m, p->k, p->a, aligned, true);
    x.b = p->routine == SYR2K ? draw_operand(seed, p, p->n, p->k, p->b, aligned, true)
                              : draw_operand(seed, p, p->k, p->n, p->b, aligned, true);
    x.c = draw_operand(seed, p, p->m, p->n, p->c, aligned, false);
    if (value_of(x.alpha) == 0) {
        poison(&x.a);
        poison(&x.b);
    }
    if (value_of(p->routine == TRMM ? x.alpha : x.beta) == 0)
        poison(&x.c);
    send(&x.a, NAN);
    send(&x.b, NAN);
    send(&x.c, OUTPUT_GUARD);
    return x;
}

/* Members of a batch of items differ in alpha. */
static clave_scalar alpha_of(const product *p, const arguments *x, int64_t matrix) {
    double factor = p->routine == GEMM_ITEMS && matrix % 2 ? -0.5 : 1;
    return (clave_scalar){x->alpha.re * factor, x->alpha.im * factor};
}

static clave_status gemm_items(const clave_call *call, const product *p, const arguments *x) {
    clave_batch_item *items = calloc((uint32_t)p->batch, sizeof *items);
    for (int64_t i = 0; i < p->batch; i++)
        items[p->batch - 1 - i] = (clave_batch_item){
            alpha_of(p, x, i),
            x->beta,
            {i * x->a.view.batch_stride, i * x->b.view.batch_stride, i * x->c.view.batch_stride}};
    clave_status status =
        clave_gemm_batched(call, p->batch, items, clave_batched(x->a.view, 1, 0),
                           clave_batched(x->b.view, 1, 0), clave_batched(x->c.view, 1, 0));
    free(items);
    return status;
}

static clave_status run_on_device(const product *p, const arguments *x) {
    clave_call call = device.call;
    call.math = p->math;
    switch (p->routine) {
    case GEMM: return clave_gemm(&call, x->alpha, x->a.view, x->b.view, x->beta, x->c.view);
    case GEMM_ITEMS: return gemm_items(&call, p, x);
    case SYRK: return clave_syrk(&call, x->alpha, x->a.view, x->beta, x->c.view);
    case SYR2K: return clave_syr2k(&call, x->alpha, x->a.view, x->b.view, x->beta, x->c.view);
    default: return clave_trmm(&call, x->alpha, x->a.view, x->c.view);
    }
}

/* C = alpha A B' + beta C. */
static void rank_update_on_host(double complex alpha, const operand *a, const operand *b,
                                double complex beta, operand *c) {
    operand flipped = transpose_of(b, c->view.structure == CLAVE_HERMITIAN);
    for (int64_t i = 0; i < c->view.batch; i++)
        multiply_on_host(alpha, a, &flipped, beta, c, i);
    free_operand(&flipped);
}

static operand run_on_host(const product *p, const arguments *x) {
    operand c = copy_of(&x->c);
    double complex alpha = value_of(x->alpha);
    double complex beta = value_of(x->beta);
    if (p->routine == SYRK) {
        rank_update_on_host(alpha, &x->a, &x->a, beta, &c);
    } else if (p->routine == SYR2K) {
        rank_update_on_host(alpha, &x->a, &x->b, beta, &c);
        rank_update_on_host(p->c == CLAVE_HERMITIAN ? conj(alpha) : alpha, &x->b, &x->a, 1, &c);
    } else {
        for (int64_t i = 0; i < p->batch; i++)
            multiply_on_host(value_of(alpha_of(p, x, i)), &x->a, p->routine == TRMM ? &x->c : &x->b,
                             beta, &c, i);
    }
    return c;
}

/* A sum of k random terms errs by about k/10 epsilons, and a sum of squares by about sqrt(k)/5
 * epsilons of itself. Storing rounds once more; in half, syr2k also stores its first product. */
static double tolerance(const product *p, double complex expected) {
    double summing = epsilon_of(p->precision == CLAVE_HALF ? CLAVE_SINGLE : p->precision);
    double stored = cabs(expected) + (p->routine == SYR2K ? 2 * sqrt((double)p->k) + 2 : 0x1p-14);
    return summing * ((double)(3 * p->k + 8) + sqrt((double)p->k) * cabs(expected)) +
           epsilon_of(p->precision) * stored;
}

static bool agree(const product *p, const operand *c, const operand *expected) {
    for (int64_t matrix = 0; matrix < p->batch; matrix++)
        for (int64_t col = 0; col < p->n; col++)
            for (int64_t row = 0; row < p->m; row++) {
                double complex got = *value_at(c, row, col, matrix);
                double complex want = *value_at(expected, row, col, matrix);
                bool unreal = p->c == CLAVE_HERMITIAN && row == col && cimag(got) != 0;
                if (!is_stored(&c->view, row, col) ||
                    (cabs(got - want) <= tolerance(p, want) && !unreal))
                    continue;
                print_error("C(%ld, %ld) of matrix %ld is %.9g%+.9gi, not %.9g%+.9gi\n", (long)row,
                            (long)col, (long)matrix, creal(got), cimag(got), creal(want),
                            cimag(want));
                return false;
            }
    return true;
}

static bool is_right(uint64_t *seed, product p) {
    static const char *const names[] = {"gemm", "gemm_batched", "syrk", "syr2k", "trmm"};
    arguments x = draw_arguments(seed, &p);
    operand expected = run_on_host(&p, &x);
    const char *fault = run_on_device(&p, &x) != CLAVE_OK ? clave_last_error()
                        : !receive(&x.c)                  ? "a write outside C"
                        : !agree(&p, &x.c, &expected)     ? "a wrong result"
                                                          : NULL;
    if (fault) {
        print_error("%s, alpha %g%+gi, beta %g%+gi, math %d: %s\n", names[p.routine], x.alpha.re,
                    x.alpha.im, x.beta.re, x.beta.im, (int)p.math, fault);
        print_operand("A", &x.a);
        print_operand("B", &x.b);
        print_operand("C", &x.c);
    }
    free_operand(&x.a);
    free_operand(&x.b);
    free_operand(&x.c);
    free_operand(&expected);
    return !fault;
}

static product random_product(uint64_t *seed, routine routine, clave_precision precision) {
    int64_t most = (const int64_t[]){40, 150, 300}[scale()];
    product p = {routine, precision, .batch = 1};
    p.m = awkward_size(seed, most);
    p.n = awkward_size(seed, most);
    p.k = awkward_size(seed, most);
    return p;
}

static clave_structure mirrored(uint64_t *seed, clave_precision precision) {
    return is_complex(precision) && one_in(seed, 2) ? CLAVE_HERMITIAN : CLAVE_SYMMETRIC;
}

/* Turns a general product into one of the structured kinds. */
static product as_rank_update(uint64_t *seed, product p) {
    p.routine = one_in(seed, 3) ? SYR2K : SYRK;
    p.n = p.m;
    p.c = mirrored(seed, p.precision);
    return p;
}

static product as_symm(uint64_t *seed, product p) {
    bool left = one_in(seed, 2);
    p.k = left ? p.m : p.n;
    *(left ? &p.a : &p.b) = mirrored(seed, p.precision);
    return p;
}

static product as_trmm(product p) {
    p.routine = TRMM;
    p.k = p.m;
    p.a = CLAVE_TRIANGULAR;
    return p;
}

static bool general(uint64_t *seed, clave_precision precision) {
    return is_right(seed, random_product(seed, GEMM, precision));
}

static bool empty(uint64_t *seed, clave_precision precision) {
    product p = random_product(seed, GEMM, precision);
    *(int64_t *[]){&p.m, &p.n, &p.k, &p.k}[random_between(seed, 0, 3)] = 0;
    return is_right(seed, one_in(seed, 3) ? as_rank_update(seed, p) : p);
}

static bool batches(uint64_t *seed, clave_precision precision) {
    product p = random_product(seed, one_in(seed, 2) ? GEMM : GEMM_ITEMS, precision);
    p.batch = random_between(seed, 2, scale() == SMALL ? 3 : 9);
    return is_right(seed, p);
}

/* Any of the routines that take a batch. */
static product as_batch(uint64_t *seed, product p, int64_t batch) {
    p.batch = batch;
    switch (random_between(seed, 0, 4)) {
    case 0: return as_rank_update(seed, p);
    case 1: return as_symm(seed, p);
    case 2: p.routine = GEMM_ITEMS; return p;
    default: return p;
    }
}

/* More members than a CPU's workers take one at a time, and than a group of the direct kernel. */
static bool long_batches(uint64_t *seed, clave_precision precision) {
    product p = {GEMM,
                 precision,
                 awkward_size(seed, 36),
                 awkward_size(seed, 12),
                 awkward_size(seed, 20),
                 .batch = 1};
    return is_right(seed, as_batch(seed, p, random_between(seed, 10, scale() == SMALL ? 12 : 300)));
}

static bool rank_updates(uint64_t *seed, clave_precision precision) {
    return is_right(seed, as_rank_update(seed, random_product(seed, GEMM, precision)));
}

static bool structured_operands(uint64_t *seed, clave_precision precision) {
    product p = random_product(seed, GEMM, precision);
    return is_right(seed, one_in(seed, 2) ? as_symm(seed, p) : as_trmm(p));
}

static bool long_and_thin(uint64_t *seed, clave_precision precision) {
    product p = random_product(seed, GEMM, precision);
    p.m = p.m / 3 + 1;
    p.n = p.n / 3 + 1;
    p.k = (const int64_t[]){600, 4000, 12000}[scale()] + awkward_size(seed, 500);
    return is_right(seed, one_in(seed, 4) ? as_rank_update(seed, p) : p);
}

/* A CPU reads these in place where they lie along k, and else may copy the thin one. */
static bool few_lines(uint64_t *seed, clave_precision precision) {
    product p = {one_in(seed, 5) ? GEMM_ITEMS : GEMM, precision,
                 .batch = random_between(seed, 1, 2)};
    p.m = random_between(seed, 2, one_in(seed, 2) ? 8 : 24);
    p.n = awkward_size(seed, one_in(seed, 2) || scale() == SMALL ? 60 : 700);
    p.k = 24 * p.m + random_between(seed, 80, scale() == SMALL ? 100 : 1200);
    if (one_in(seed, 2))
        p = (product){p.routine, precision, p.n, p.m, p.k, .batch = p.batch};
    return is_complex(precision) || is_right(seed, p);
}

/* A CPU streams a tall A whose rows are adjacent, in shallow passes. */
static bool few_columns(uint64_t *seed, clave_precision precision) {
    bool right = true;
    for (int64_t n = 2; right && n <= (scale() == SMALL ? 2 : 24); n++) {
        product p = {one_in(seed, 5) ? GEMM_ITEMS : GEMM, precision, .n = n, .by_columns = true};
        p.m = 128 + awkward_size(seed, scale() == SMALL ? 8 : n % 12 ? 300 : 12000);
        p.k = awkward_size(seed, scale() == SMALL ? 40 : 150);
        p.batch = random_between(seed, 1, 2);
        right = is_right(seed, p);
    }
    return right;
}

/* A CPU takes the transposed product of these, where the wide operand lies along k. */
static bool wide_and_deep(uint64_t *seed, clave_precision precision) {
    product p = {one_in(seed, 5) ? GEMM_ITEMS : GEMM, precision, 256 + awkward_size(seed, 400),
                 random_between(seed, 2, 50), .batch = random_between(seed, 1, 2)};
    p.k = 256 + 10 * p.n + awkward_size(seed, 100);
    if (one_in(seed, 2))
        p = (product){p.routine, precision, p.n, p.m, p.k, .batch = p.batch};
    return scale() == SMALL || is_right(seed, p);
}

/* Three members leave a CPU's cores and a GPU's unevenly filled, so that k is cut. */
static bool long_and_thin_batches(uint64_t *seed, clave_precision precision) {
    product p = {one_in(seed, 2) ? GEMM : GEMM_ITEMS, precision, random_between(seed, 17, 32),
                 random_between(seed, 9, 32), .batch = 3};
    p.k = (scale() == SMALL ? 600 : 4000) + awkward_size(seed, 500);
    return is_right(seed, p);
}

/* One launch of a GPU's tiles takes 65,535 members. With 33 rows, the direct kernel takes none. */
static bool longest_batches(uint64_t *seed, clave_precision precision) {
    product p = {GEMM, precision, 33, 1, 1, .batch = 65536 + 2};
    if (precision != CLAVE_SINGLE || scale() == SMALL)
        return true;
    return is_right(seed, p);
}

/* Enough tiles for a GPU's largest kernels, and for several of a CPU's cache blocks. */
static bool large(uint64_t *seed, clave_precision precision) {
    int64_t least = (const int64_t[]){64, 384, 1536}[scale()];
    product p = {GEMM, precision, .batch = 1};
    p.m = least + awkward_size(seed, least / 3);
    p.n = least + awkward_size(seed, least / 3);
    p.k = awkward_size(seed, scale() == SMALL ? 40 : 700);
    if (precision == CLAVE_SINGLE && one_in(seed, 2))
        p.math = CLAVE_MATH_SPLIT;
    switch (random_between(seed, 0, 6)) {
    case 0: return is_right(seed, as_symm(seed, p));
    case 1: return is_right(seed, as_trmm(p));
    case 2:
    case 3: return is_right(seed, as_rank_update(seed, p));
    default: return is_right(seed, p);
    }
}

/* With k whole, in a few parts and in many; and with more tiles than groups make orders at once. */
static bool tile_is_right(uint64_t *seed, clave_precision precision) {
    static const int64_t sizes[][4] = {
        {700, 610, 203, 1}, {530, 410, 3003, 1}, {20, 30, 20001, 1}, {33, 9, 16, 4500}};
    bool right = true;
    for (size_t i = 0; i < (scale() == LARGE ? COUNT(sizes) : 1); i++) {
        const int64_t *s = sizes[i], less = scale() == LARGE ? 1 : 10;
        right &= is_right(seed, (product){GEMM, precision, s[0] / less, s[1] / less, s[2] / less,
                                          s[3], .along_k = true});
    }
    return right;
}

static bool every_tile(uint64_t *seed, clave_precision precision) {
    return (scale() != LARGE && precision != CLAVE_SINGLE) ||
           with_each_tile(seed, precision, tile_is_right);
}

/* On Hopper, large enough to be cut into planes, and at times with k in several pieces. */
static bool split_products(uint64_t *seed, clave_precision precision) {
    int64_t least = (const int64_t[]){16, 64, 1800}[scale()];
    product p = {GEMM, precision, .batch = 1, .math = CLAVE_MATH_SPLIT};
    p.m = least + awkward_size(seed, least / 8);
    p.n = least + awkward_size(seed, least / 8);
    p.k = least + random_between(seed, 0, least);
    return precision != CLAVE_SINGLE ||
           is_right(seed, one_in(seed, 3) ? as_rank_update(seed, p) : p);
}

/* Every form of product, at times in so little memory that it goes in blocks of 128. */
static bool emulated_products(uint64_t *seed, clave_precision precision) {
    if (!is_double(precision))
        return true;
    product p = {GEMM, precision, .batch = 1, .math = CLAVE_MATH_EMULATED};
    int64_t most = (const int64_t[]){4, 270, 1400}[scale()];
    p.m = 32 + awkward_size(seed, most);
    p.n = 2 + awkward_size(seed, most);
    p.k = 32 + awkward_size(seed, most);
    int64_t form = random_between(seed, 0, 4);
    p = form == 0 ? as_rank_update(seed, p) : form == 1 ? as_trmm(p) : p;
    if (form == 2 || (form == 3 && scale() != SMALL)) {
        p.n = max64(p.n, 32);
        p = form == 2 ? as_symm(seed, p)
                      : (product){GEMM, precision, 130, 129, 131, 2, .math = p.math};
    }
    int64_t memory = pose_memory(one_in(seed, 2) ? 24 << 20 : INT64_C(8) << 30);
    bool right = is_right(seed, p);
    pose_memory(memory);
    return right;
}

static void emulation_takes_every_form(void **state) {
    clave_emulation_report report;
    run_trials(state);
    assert_ok(clave_take_emulation_report(device.queue, &report));
    assert_true(report.emulated > 4 * report.refused || !(is_chosen('d') || is_chosen('z')));
}

int main(int argc, char **argv) {
    read_scope(argc, argv);
    const struct CMUnitTest tests[] = {
        TRIALS(general, 60),
        TRIALS(empty, 12),
        TRIALS(batches, 16),
        TRIALS(rank_updates, 40),
        TRIALS(long_and_thin, 8),
        TRIALS(structured_operands, 40),
        TRIALS(long_batches, 10),
        TRIALS(long_and_thin_batches, 3),
        TRIALS(longest_batches, 1),
        TRIALS(large, 8),
        TRIALS(every_tile, 1),
        TRIALS(split_products, 6),
        TRIALS(few_lines, 40),
        TRIALS(few_columns, 2),
        TRIALS(wide_and_deep, 12),
        cmocka_unit_test_prestate(emulation_takes_every_form, (&(trials){emulated_products, 20})),
    };
    return cmocka_run_group_tests(tests, open_scope, close_device);
}
