/* Batches of matrix-vector products, rank updates and trmm, in every structure and storage, against
 * OpenBLAS. Whatever an input does not store holds NaN, so a stray read shows. */
#include "level3/operand.h"
#include "level3/scope.h"
#include "support/random.h"

#include <math.h>

static const clave_scalar alpha = {-0.75, 0}, beta = {0.5, 0};

typedef struct {
    clave_precision precision;
    int64_t rows, cols, batch;
    bool aligned;
} shape;

/* One member, a few, or many small ones. */
static shape draw_shape(uint64_t *seed, clave_precision precision) {
    int kind = (int)random_between(seed, 0, 2);
    int64_t most = (const int64_t[]){900, 300, 24}[kind] / (scale() == SMALL ? 4 : 1);
    int64_t batch = (const int64_t[]){1, 3, scale() == SMALL ? 20 : 400}[kind];
    return (shape){precision, awkward_size(seed, most), awkward_size(seed, most),
                   random_between(seed, batch / 2 + 1, batch), one_in(seed, 2)};
}

static clave_view dense(uint64_t *seed, shape s, int64_t rows, int64_t cols) {
    return random_placement(seed, s.precision, rows, cols, s.batch, s.aligned);
}

static clave_view structured(uint64_t *seed, clave_view view, clave_structure structure) {
    view = clave_structured(view, structure, (clave_uplo)random_between(seed, 0, 1));
    view.unit_diagonal = structure == CLAVE_TRIANGULAR && one_in(seed, 3);
    return view;
}

static operand input(uint64_t *seed, clave_view view) {
    view.conjugate = one_in(seed, 3);
    operand x = random_operand(seed, view);
    if (one_in(seed, 6))
        share_first_member(&x);
    send(&x, NAN);
    return x;
}

static operand output(uint64_t *seed, clave_view view) {
    operand x = random_operand(seed, view);
    send(&x, OUTPUT_GUARD);
    return x;
}

/* Sums of `length` terms of about 1, whose errors add as a random walk does. Frees them all. */
static bool agrees(operand *got, operand *wanted, int64_t length, operand *a, operand *b) {
    clave_precision p = got->view.precision;
    double terms = (double)length + 2;
    double bound = 2 * epsilon_of(p) * sqrt(terms) + 4 * epsilon_of(sum_precision(p)) * terms;
    bool right = receive(got);
    for (int64_t member = 0; member < got->view.batch; member++)
        for (int64_t col = 0; col < got->view.cols; col++)
            for (int64_t row = 0; row < got->view.rows; row++)
                right &= !is_stored(&got->view, row, col) ||
                         cabs(*value_at(got, row, col, member) -
                              *value_at(wanted, row, col, member)) <= bound;
    operand *all[] = {got, wanted, a, b};
    for (int i = 0; i < 4; i++) {
        if (!right && i != 1)
            print_operand(i ? "input" : "output", all[i]);
        free_operand(all[i]);
    }
    return right;
}

static bool product_is_right(uint64_t *seed, shape s, clave_view matrix) {
    operand a = input(seed, matrix);
    operand x = input(seed, dense(seed, s, matrix.cols, 1));
    operand y = output(seed, dense(seed, s, matrix.rows, 1));
    operand wanted = copy_of(&y);
    multiply_members(alpha.re, &a, &x, beta.re, &wanted);
    assert_ok(clave_gemv(&device.call, alpha, a.view, x.view, beta, y.view));
    return agrees(&y, &wanted, matrix.cols, &a, &x);
}

static bool products(uint64_t *seed, clave_precision precision) {
    shape s = draw_shape(seed, precision);
    clave_structure structure =
        one_in(seed, 3) ? CLAVE_GENERAL : (clave_structure)random_between(seed, 1, 3);
    clave_view a = dense(seed, s, s.rows, structure == CLAVE_GENERAL ? s.cols : s.rows);
    return product_is_right(seed, s, random_storage(seed, structured(seed, a, structure)));
}

/* Long rows are shared among groups, whose parts then meet. */
static bool long_rows(uint64_t *seed, clave_precision precision) {
    shape s = {precision, awkward_size(seed, 40), awkward_size(seed, 400) + 4000,
               random_between(seed, 1, 3), one_in(seed, 2)};
    return product_is_right(seed, s, dense(seed, s, s.rows, s.cols));
}

/* A GPU's work-item takes several of these. */
static bool short_rows(uint64_t *seed, clave_precision precision) {
    shape s = {precision, (scale() == LARGE ? 1 << 17 : 0) + awkward_size(seed, 400),
               random_between(seed, 2, 4), .batch = 1};
    return product_is_right(seed, s, dense(seed, s, s.rows, s.cols));
}

/* A CPU takes these line by line. */
static bool broad_bands(uint64_t *seed, clave_precision precision) {
    int64_t below = random_between(seed, 12, 40), above = random_between(seed, 0, 40);
    int64_t n = 2 * (below + above + 1) + awkward_size(seed, scale() == SMALL ? 4 : 400);
    shape s = {precision, n, n + random_between(seed, 1, 9), .batch = 1};
    return product_is_right(seed, s,
                            clave_banded(precision, NULL, 0,
                                         (clave_layout)random_between(seed, 0, 1), s.rows, s.cols,
                                         below, above, below + above + 2));
}

/* Masked lanes must not multiply it by 0. Complex products make NaN of it by themselves. */
static bool infinity_stays_in_its_band(uint64_t *seed, clave_precision precision) {
    int64_t below = random_between(seed, 0, 40), above = random_between(seed, 0, 40);
    int64_t n = 2 * (below + above + 1) + awkward_size(seed, scale() == SMALL ? 4 : 200);
    int64_t col = random_between(seed, 0, n - 1);
    shape s = {precision, n, n, .batch = 1};
    clave_layout layout = (clave_layout)random_between(seed, 0, 1);
    operand a = input(
        seed, clave_banded(precision, NULL, 0, layout, n, n, below, above, below + above + 1));
    operand x = random_operand(seed, dense(seed, s, n, 1));
    *value_at(&x, col, 0, 0) = INFINITY;
    send(&x, NAN);
    operand y = output(seed, dense(seed, s, n, 1));
    assert_ok(clave_gemv(&device.call, alpha, a.view, x.view, beta, y.view));
    bool right = receive(&y);
    for (int64_t row = 0; row < n; row++) {
        double got = creal(*value_at(&y, row, 0, 0));
        if (!is_stored(&a.view, row, col))
            right &= isfinite(got) != 0;
        else if (is_complex(precision))
            right &= !isfinite(got);
        else
            right &= got == alpha.re * creal(*value_at(&a, row, col, 0)) * INFINITY;
    }
    if (!right)
        print_operand("input", &a);
    free_operand(&a);
    free_operand(&x);
    free_operand(&y);
    return right;
}

/* Its triangle is read once, by tiles, where it outgrows the caches: here of one compute unit. */
static bool large_symmetric(uint64_t *seed, clave_precision precision) {
    shape s = {precision, (scale() == SMALL ? 120 : 300) + awkward_size(seed, 40), .batch = 2};
    clave_view a = structured(seed, dense(seed, s, s.rows, s.rows),
                              (clave_structure)random_between(seed, 1, 2));
    clave_view other = random_storage(seed, a);
    int units = pose_units(1);
    bool right = product_is_right(seed, s, other.storage == CLAVE_PACKED ? other : a);
    pose_units(units);
    return right;
}

static bool products_in_place(uint64_t *seed, clave_precision precision) {
    shape s = draw_shape(seed, precision);
    bool is_trmm = one_in(seed, 4);
    clave_view matrix = structured(seed, dense(seed, s, s.rows, s.rows), CLAVE_TRIANGULAR);
    operand a = input(seed, is_trmm ? matrix : random_storage(seed, matrix));
    operand x = output(seed, dense(seed, s, s.rows, is_trmm ? s.cols / 4 + 1 : 1));
    operand old = copy_of(&x), wanted = copy_of(&x);
    multiply_members(is_trmm ? alpha.re : 1, &a, &old, 0, &wanted);
    assert_ok(is_trmm ? clave_trmm(&device.call, alpha, a.view, x.view)
                      : clave_trmv(&device.call, a.view, x.view));
    return agrees(&x, &wanted, s.rows, &a, &old);
}

static void add_outer_products(const operand *x, const operand *y, operand *a) {
    operand across = transpose_of(y, a->view.structure == CLAVE_HERMITIAN);
    multiply_members(alpha.re, x, &across, 1, a);
    free_operand(&across);
}

static bool update_is_right(uint64_t *seed, shape s, clave_structure structure) {
    clave_view matrix = dense(seed, s, s.rows, structure == CLAVE_GENERAL ? s.cols : s.rows);
    matrix = structured(seed, matrix, structure);
    clave_view other = random_storage(seed, matrix);
    operand a = output(seed, other.storage == CLAVE_PACKED ? other : matrix);
    operand x = input(seed, dense(seed, s, matrix.rows, 1));
    operand y = input(seed, dense(seed, s, matrix.cols, 1));
    operand wanted = copy_of(&a);
    if (structure == CLAVE_GENERAL) {
        add_outer_products(&x, &y, &wanted);
        assert_ok(clave_ger(&device.call, alpha, x.view, y.view, a.view));
    } else if (one_in(seed, 2)) {
        add_outer_products(&x, &x, &wanted);
        assert_ok(clave_syr(&device.call, alpha, x.view, a.view));
    } else {
        add_outer_products(&x, &y, &wanted);
        add_outer_products(&y, &x, &wanted);
        assert_ok(clave_syr2(&device.call, alpha, x.view, y.view, a.view));
    }
    return agrees(&a, &wanted, 2, &x, &y);
}

static bool rank_updates(uint64_t *seed, clave_precision precision) {
    shape s = draw_shape(seed, precision);
    return update_is_right(seed, s, (clave_structure)random_between(seed, 0, 2));
}

/* A GPU folds these, so that a long strip of columns and a short one go together. */
static bool large_triangles(uint64_t *seed, clave_precision precision) {
    shape s = {precision, 1025 + awkward_size(seed, 300), .batch = random_between(seed, 1, 2)};
    return scale() == SMALL ||
           update_is_right(seed, s, (clave_structure)random_between(seed, 1, 2));
}

int main(int argc, char **argv) {
    read_scope(argc, argv);
    const struct CMUnitTest tests[] = {
        TRIALS(products, 60),
        TRIALS(long_rows, 6),
        TRIALS(short_rows, 6),
        TRIALS(large_symmetric, 6),
        TRIALS(products_in_place, 30),
        TRIALS(rank_updates, 30),
        TRIALS(large_triangles, 4),
        TRIALS(broad_bands, 12),
        TRIALS(infinity_stays_in_its_band, 16),
    };
    return cmocka_run_group_tests(tests, open_scope, close_device);
}
