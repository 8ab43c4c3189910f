/* Seeded random problems: any routine, shape, view and grid, with plenty of memory and with the
 * least that will do. All ranks draw the same. */
#include "dense.h"
#include "watch.h"

#include "base/integers.h"
#include "base/precision.h"
#include "support/random.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GEMM, SYRK, TRSM, POTRF, POTRS, POSV, ROUTINE_COUNT };
enum { TILE = 7, MOST_TILES = 5 };

typedef struct {
    uint64_t seed;
    clave_precision precision;
    double tolerance;
    bool has_arrays; /* some operands may be; else a CPU works on all in place */
    char name[64];
} trial;

/* A tile of one column takes kernels of its own, which one precision is enough to compile. */
static int64_t draw_size(trial *t) {
    int64_t size = random_between(&t->seed, 0, one_in(&t->seed, 16) ? 1 : TILE * MOST_TILES);
    return size + (size % TILE == 1 && t->precision != CLAVE_COMPLEX_DOUBLE);
}

static clave_scalar draw_scalar(trial *t, bool is_real) {
    if (one_in(&t->seed, 4))
        return (clave_scalar){(double)random_between(&t->seed, 0, 1), 0};
    float re = (float)random_real(&t->seed), im = (float)random_real(&t->seed);
    return (clave_scalar){re, is_real || !is_complex(t->precision) ? 0 : im};
}

static double complex value_of(clave_scalar x) {
    return x.re + I * x.im;
}

/* Each operand has a grid of its own, which may leave ranks out. */
static twin draw_twin(trial *t, clave_structure structure, bool is_output, int64_t rows,
                      int64_t cols) {
    clave_starpu_layout layout = {.precision = t->precision, .tile = TILE};
    layout.grid_rows = (int)random_between(&t->seed, 1, rank_count);
    layout.grid_cols = rank_count / layout.grid_rows;
    if (rank_count == 4 && one_in(&t->seed, 2))
        layout.grid_rows = layout.grid_cols = 2;
    layout.ld = !t->has_arrays || one_in(&t->seed, 2) ? 0 : random_between(&t->seed, 1, 3);
    clave_starpu_matrix view = {.structure = structure};
    view.transposed = one_in(&t->seed, 2);
    view.conjugate = !is_output && one_in(&t->seed, 3);
    view.unit_diagonal = structure == CLAVE_TRIANGULAR && one_in(&t->seed, 3);
    view.uplo = one_in(&t->seed, 2) ? CLAVE_LOWER : CLAVE_UPPER;
    return twin_make(&t->seed, layout, view, rows, cols);
}

static void fill_with_nan(twin *t) {
    for (int64_t i = 0; i < t->values.rows * t->values.cols; i++)
        t->values.at[i] = NAN;
    twin_store(t);
}

static void finish(const trial *t, twin *m, bool is_output) {
    twin_check(m, is_output ? t->tolerance : 0, t->name);
    twin_free(m);
}

static void try_product(trial *t, bool is_syrk) {
    int64_t m = draw_size(t), n = is_syrk ? m : draw_size(t), k = draw_size(t);
    clave_structure structure = !is_syrk              ? CLAVE_GENERAL
                                : one_in(&t->seed, 2) ? CLAVE_HERMITIAN
                                                      : CLAVE_SYMMETRIC;
    bool is_hermitian = structure == CLAVE_HERMITIAN;
    clave_scalar alpha = draw_scalar(t, is_hermitian), beta = draw_scalar(t, is_hermitian);
    twin a = draw_twin(t, CLAVE_GENERAL, false, m, k), c = draw_twin(t, structure, true, m, n);
    if (value_of(alpha) == 0)
        fill_with_nan(&a);
    if (value_of(beta) == 0)
        fill_with_nan(&c);
    if (is_syrk) {
        dense b = dense_flipped(a.values, is_hermitian);
        assert_ok(clave_starpu_syrk(NULL, alpha, a.view, beta, c.view));
        dense_multiply(value_of(alpha), a.values, b, value_of(beta), c.values);
        free(b.at);
    } else {
        twin b = draw_twin(t, CLAVE_GENERAL, false, k, n);
        assert_ok(clave_starpu_gemm(NULL, alpha, a.view, b.view, beta, c.view));
        dense_multiply(value_of(alpha), a.values, b.values, value_of(beta), c.values);
        finish(t, &b, false);
    }
    finish(t, &a, false);
    finish(t, &c, true);
}

/* One tile is then a row's factor in one step, and a column's in another. */
static void try_square(trial *t) {
    int64_t n = TILE * MOST_TILES - 2;
    twin a = draw_twin(t, CLAVE_GENERAL, false, n, n), c = draw_twin(t, CLAVE_GENERAL, true, n, n);
    assert_ok(clave_starpu_gemm(NULL, (clave_scalar){1, 0}, a.view, a.view, (clave_scalar){0, 0},
                                c.view));
    dense_multiply(1, a.values, a.values, 0, c.values);
    finish(t, &a, false);
    finish(t, &c, true);
}

static void try_trsm(trial *t) {
    int64_t m = draw_size(t), n = draw_size(t);
    clave_scalar alpha = draw_scalar(t, false);
    twin a = draw_twin(t, CLAVE_TRIANGULAR, false, m, m),
         b = draw_twin(t, CLAVE_GENERAL, true, m, n);
    assert_ok(clave_starpu_trsm(NULL, alpha, a.view, b.view));
    dense_solve(value_of(alpha), a.values, a.view.uplo, b.values);
    finish(t, &a, false);
    finish(t, &b, true);
}

static void try_cholesky(trial *t, int routine) {
    int64_t n = draw_size(t), columns = draw_size(t), info = -1;
    twin a = draw_twin(t, CLAVE_HERMITIAN, true, n, n);
    twin b = draw_twin(t, CLAVE_GENERAL, true, n, columns);
    if (routine == POSV)
        assert_ok(clave_starpu_posv(NULL, a.view, b.view, &info));
    else
        assert_ok(clave_starpu_potrf(NULL, a.view, &info));
    if (routine == POTRS)
        assert_ok(clave_starpu_potrs(NULL, a.view, b.view));
    assert_int_equal(info, 0);
    dense_cholesky(a.values, a.view.uplo);
    dense other = dense_flipped(a.values, true);
    if (routine != POTRF) {
        dense_solve(1, a.view.uplo == CLAVE_LOWER ? a.values : other, CLAVE_LOWER, b.values);
        dense_solve(1, a.view.uplo == CLAVE_LOWER ? other : a.values, CLAVE_UPPER, b.values);
    }
    free(other.at);
    finish(t, &a, true);
    finish(t, &b, true);
}

static void try_all(int first, int count, const char *precisions) {
    for (int number = first; number < first + count; number++) {
        int routine = number % ROUTINE_COUNT;
        trial t = {
            .seed = (uint64_t)number * 100 + (uint64_t)rank_count,
            .precision =
                (clave_precision)precisions[(size_t)number / ROUTINE_COUNT % strlen(precisions)]};
        t.has_arrays = one_in(&t.seed, 2);
        /* Sums of up to 35 terms reach 15 or so. */
        t.tolerance = 100 * (is_double(t.precision) ? DBL_EPSILON : FLT_EPSILON);
        snprintf(t.name, sizeof t.name, "case %d, routine %d in %c", number, routine, t.precision);
        if (routine <= SYRK)
            try_product(&t, routine == SYRK);
        else if (routine == TRSM)
            try_trsm(&t);
        else
            try_cholesky(&t, routine);
        if (number == first)
            try_square(&t);
    }
}

/* With plenty of memory, and then on all devices with little. Each precision and restart builds its
 * kernels again, so ranks take only z unless they are asked. */
void random_problems_are_right(void **state) {
    (void)state;
    const char *precisions = asked_precisions ? asked_precisions : rank_count == 1 ? "dz" : "z";
    int count = 24 * rounds * (int)strlen(precisions);
    restart(false, 0);
    try_all(0, count, precisions);
    assert_true(rank > 0 || (watch.wrappings > 0 && watch.uploads > 0));
    const char *last = precisions + strlen(precisions) - 1;
    int64_t tile_bytes = round_up((int64_t)TILE * TILE * type_bytes((clave_precision)*last), 256);
    restart(true, (rank_count == 2 ? 16 : 9) * tile_bytes);
    try_all(count, 36 * rounds, last);
    assert_int_equal(watch.queues_used, rank_count == 1 ? 2 : 1);
}
