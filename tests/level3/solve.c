/* trsm and trsv keep a small backward error on seeded random systems, ill-conditioned ones too.
 * Whatever A does not store holds NaN, so a stray read shows. */
#include "level3/operand.h"
#include "level3/scope.h"
#include "support/random.h"

#include <math.h>

/* In epsilons, for each element: |alpha B - A X| / (|A| |X| + |alpha B|). The residual is found in
 * double, so in d and z its own rounding adds as much as the solver's. */
static double most_backward_error(clave_precision precision) {
    return is_double(precision) ? 2 * 4 : 4;
}

/* Random off-diagonal elements as large as the diagonal make a condition number that grows
 * exponentially, past 1 / epsilon within a hundred rows. */
static operand random_triangle(uint64_t *seed, clave_view view, bool ill_conditioned) {
    view = clave_structured(view, CLAVE_TRIANGULAR, view.uplo);
    view.unit_diagonal = one_in(seed, 3);
    view.conjugate = one_in(seed, 3);
    operand a = random_operand(seed, view);
    double size = ill_conditioned ? 2 : 1 / sqrt((double)view.rows + 4);
    /* At times a row is so large that its diagonal must be divided by. */
    bool may_be_large = !ill_conditioned && !view.unit_diagonal && view.precision != CLAVE_HALF;
    int64_t large_row = may_be_large ? random_between(seed, -3 * view.rows, view.rows - 1) : -1;
    for (int64_t i = 0; i < count_of(&a); i++) {
        double complex *value = &a.values[i];
        bool on_diagonal = i % view.rows == i / view.rows % view.cols;
        *value = on_diagonal ? *value + copysign(1, creal(*value)) : *value * size;
        if (i % view.rows == large_row)
            *value *= is_double(view.precision) ? 0x1p975 : 0x1p108;
    }
    if (view.batch > 1 && one_in(seed, 5))
        share_first_member(&a);
    send(&a, NAN);
    return a;
}

static void take_magnitudes(operand *x) {
    for (int64_t i = 0; i < count_of(x); i++)
        x->values[i] = cabs(x->values[i]);
}

/* Consumes the values of all three. */
static double backward_error(double complex alpha, operand *a, operand *x, operand *b) {
    operand residual = copy_of(b);
    multiply_members(-1, a, x, alpha, &residual);
    take_magnitudes(a);
    take_magnitudes(x);
    take_magnitudes(b);
    multiply_members(1, a, x, cabs(alpha), b);
    double underflow = x->view.precision == CLAVE_HALF ? 0x1p-14 : 1e-30;
    double worst = 0;
    for (int64_t i = 0; i < count_of(b) && !isnan(worst); i++) {
        double error = cabs(residual.values[i]) / (creal(b->values[i]) + underflow);
        worst = error <= worst ? worst : error;
    }
    free_operand(&residual);
    return worst / epsilon_of(x->view.precision);
}

/* B is A times a random X, the kind of system on which multiplying by inverted blocks fails. */
static bool solves(uint64_t *seed, operand a, clave_view sides, clave_scalar alpha, bool is_trsv) {
    operand wanted = random_operand(seed, sides);
    operand x = copy_of(&wanted);
    multiply_members(1, &a, &wanted, 0, &x);
    send(&x, OUTPUT_GUARD);
    operand b = copy_of(&x);
    assert_ok(is_trsv ? clave_trsv(&device.call, a.view, x.view)
                      : clave_trsm(&device.call, alpha, a.view, x.view));
    bool intact = receive(&x);
    double error = backward_error(alpha.re + alpha.im * I, &a, &x, &b);
    bool right = intact && error <= most_backward_error(sides.precision);
    if (!right) {
        print_error("%s, alpha %g%+gi: backward error %g epsilons%s\n", is_trsv ? "trsv" : "trsm",
                    alpha.re, alpha.im, error, intact ? "" : ", and a write outside B");
        print_operand("A", &a);
        print_operand("B", &x);
    }
    free_operand(&a);
    free_operand(&b);
    free_operand(&x);
    free_operand(&wanted);
    return right;
}

static clave_view dense_view(uint64_t *seed, clave_precision precision, int64_t n, bool aligned) {
    clave_view view = random_placement(seed, precision, n, n, 1, aligned);
    view.uplo = (clave_uplo)random_between(seed, 0, 1);
    return view;
}

static bool matrix_system(uint64_t *seed, clave_precision precision, int64_t n, int64_t cols,
                          bool ill_conditioned) {
    bool aligned = one_in(seed, 2);
    clave_scalar alpha = {1, 0};
    if (one_in(seed, 2))
        alpha = (clave_scalar){-0.75, is_complex(precision) ? 0.5 : 0};
    operand a = random_triangle(seed, dense_view(seed, precision, n, aligned), ill_conditioned);
    return solves(seed, a, random_placement(seed, precision, n, cols, 1, aligned), alpha, false);
}

static bool vector_system(uint64_t *seed, clave_precision precision, int64_t n,
                          bool ill_conditioned) {
    clave_view view = dense_view(seed, precision, n, false);
    view = random_storage(seed, clave_structured(view, CLAVE_TRIANGULAR, view.uplo));
    int64_t increment = (const int64_t[]){1, 1, 2, -1, -3}[random_between(seed, 0, 4)];
    clave_view x = clave_vector(precision, NULL, random_between(seed, 0, 3), n, increment);
    return solves(seed, random_triangle(seed, view, ill_conditioned), x, (clave_scalar){1, 0},
                  true);
}

static bool matrices(uint64_t *seed, clave_precision precision) {
    int64_t n = awkward_size(seed, (const int64_t[]){160, 300, 700}[scale()]);
    return matrix_system(seed, precision, n, awkward_size(seed, scale() == SMALL ? 20 : 100),
                         false);
}

static bool large_matrices(uint64_t *seed, clave_precision precision) {
    int64_t n = (const int64_t[]){128, 1024, 1024}[scale()] + awkward_size(seed, 100);
    int64_t cols = awkward_size(seed, (const int64_t[]){8, 40, 1000}[scale()]);
    return matrix_system(seed, precision, n, cols, false);
}

/* One column, too long for one block, and an alpha that must reach them all. */
static bool large_column(uint64_t *seed, clave_precision precision) {
    int64_t n = (scale() == SMALL ? 128 : 1024) + awkward_size(seed, 100);
    operand a = random_triangle(seed, dense_view(seed, precision, n, false), false);
    clave_scalar alpha = {-0.75, is_complex(precision) ? 0.5 : 0};
    return solves(seed, a, random_placement(seed, precision, n, 1, 1, false), alpha, false);
}

static bool vectors(uint64_t *seed, clave_precision precision) {
    int64_t n = awkward_size(seed, (const int64_t[]){300, 300, 1200}[scale()]);
    if (scale() != SMALL && one_in(seed, 20))
        n += 1024;
    return vector_system(seed, precision, n, false);
}

static bool batch_of_systems(uint64_t *seed, clave_precision precision, int64_t n, int64_t cols,
                             int64_t batch) {
    bool aligned = one_in(seed, 2), is_trsv = cols == 1;
    clave_view a = random_placement(seed, precision, n, n, batch, aligned);
    a = clave_structured(a, CLAVE_TRIANGULAR, (clave_uplo)random_between(seed, 0, 1));
    clave_view b = random_placement(seed, precision, n, cols, batch, aligned);
    return solves(seed, random_triangle(seed, is_trsv ? random_storage(seed, a) : a, false), b,
                  (clave_scalar){is_trsv ? 1 : -0.75, 0}, is_trsv);
}

/* A few members, or many small ones. */
static bool batches(uint64_t *seed, clave_precision precision) {
    bool many = one_in(seed, 2);
    int64_t batch = random_between(seed, 2, many ? (scale() == SMALL ? 20 : 300) : 4);
    int64_t n = awkward_size(seed, many ? 40 : scale() == SMALL ? 140 : 400);
    int64_t cols = one_in(seed, 2) ? 1 : awkward_size(seed, 40);
    return batch_of_systems(seed, precision, n, cols, batch);
}

/* Fewer strips than cores, which then share the rows. */
static bool few_sides(uint64_t *seed, clave_precision precision) {
    int64_t n = (scale() == SMALL ? 100 : 400) + awkward_size(seed, 100);
    int cores = pose_units(32);
    bool right =
        batch_of_systems(seed, precision, n, 1 + awkward_size(seed, scale() == SMALL ? 8 : 50),
                         random_between(seed, 1, 2));
    pose_units(cores);
    return right;
}

/* Tiny triangles with very many right-hand sides between them. */
static bool tiny_triangles(uint64_t *seed, clave_precision precision) {
    int64_t n = random_between(seed, scale() == LARGE ? 1 : 5, scale() == LARGE ? 16 : 8);
    int64_t cols = (const int64_t[]){1, 7, 1100}[random_between(seed, 0, 2)];
    return batch_of_systems(seed, precision, n, cols, 1100 / cols);
}

/* The sizes stop before rounding errors, so amplified, overflow. */
static bool ill_conditioned(uint64_t *seed, clave_precision precision) {
    double epsilon = epsilon_of(precision);
    int64_t n = epsilon > 1e-4 ? 12 : epsilon > 1e-8 ? 70 : scale() == SMALL ? 140 : 300;
    n += random_between(seed, 0, n / 8);
    return one_in(seed, 2) ? vector_system(seed, precision, n, true)
                           : matrix_system(seed, precision, n, awkward_size(seed, 40), true);
}

static bool zero_alpha(uint64_t *seed, clave_precision precision) {
    int64_t n = awkward_size(seed, 40);
    operand a = random_operand(seed, clave_structured(dense_view(seed, precision, n, false),
                                                      CLAVE_TRIANGULAR, CLAVE_UPPER));
    operand b = random_operand(seed, random_placement(seed, precision, n, 3, 1, false));
    poison(&a);
    poison(&b);
    send(&a, NAN);
    send(&b, OUTPUT_GUARD);
    assert_ok(clave_trsm(&device.call, (clave_scalar){0, 0}, a.view, b.view));
    bool cleared = receive(&b);
    for (int64_t i = 0; i < n * 3; i++)
        cleared &= b.values[i] == 0;
    free_operand(&a);
    free_operand(&b);
    return cleared;
}

int main(int argc, char **argv) {
    read_scope(argc, argv);
    const struct CMUnitTest tests[] = {
        TRIALS(matrices, 40),        TRIALS(large_matrices, 3), TRIALS(vectors, 50),
        TRIALS(ill_conditioned, 20), TRIALS(zero_alpha, 2),     TRIALS(large_column, 1),
        TRIALS(batches, 24),         TRIALS(few_sides, 12),     TRIALS(tiny_triangles, 8),
    };
    return cmocka_run_group_tests(tests, open_scope, close_device);
}
