/* A device's memory of its choices must never change one. */
#include "blas/gemm/recall.h"
#include "choice/paper.h"
#include "support/random.h"

#include <stdlib.h>

static char buffers[3];
static bool is_memory_short;

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names */
__typeof__(calloc) __real_calloc, __wrap_calloc;

void *__wrap_calloc(size_t count, size_t size) {
    return is_memory_short ? NULL : __real_calloc(count, size);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

/* Few values, so that products which differ in one thing alone follow each other. */
static void change_view(uint64_t *seed, clave_view *x) {
    switch (random_between(seed, 0, 5)) {
    case 0: x->offset = (const int64_t[]){0, 0, 1, 4, 8, 48}[random_between(seed, 0, 5)]; break;
    case 1: x->conjugate = one_in(seed, 2); break;
    case 2: x->buffer = (cl_mem)&buffers[random_between(seed, 0, 1)]; break;
    case 3: x->batch_stride = one_in(seed, 2) ? 1 << 26 : 0; break;
    case 4: x->structure = one_in(seed, 4) ? CLAVE_SYMMETRIC : CLAVE_GENERAL; break;
    default:
        x->row_stride = one_in(seed, 2) ? 1 : 8192 + 4 * random_between(seed, 0, 2);
        x->col_stride = x->row_stride == 1 ? 8192 : 1;
    }
}

static void change(uint64_t *seed, gemm_product *p) {
    static const gemm_fusion fusion;
    int64_t size = (const int64_t[]){24, 600, 4096}[random_between(seed, 0, 2)];
    switch (random_between(seed, 0, 15)) {
    case 0: p->a.rows = p->c.rows = size; break;
    case 1: p->b.rows = p->c.cols = size; break;
    case 2: p->a.cols = p->b.cols = size; break;
    case 3: p->a.batch = p->b.batch = p->c.batch = one_in(seed, 3) ? 40 : 1; break;
    case 4:
        p->a.precision = p->b.precision = p->c.precision =
            (clave_precision) "hssz"[random_between(seed, 0, 3)];
        p->precision = arithmetic_of(p->c.precision);
        break;
    case 5: p->math = one_in(seed, 2) ? CLAVE_MATH_SPLIT : CLAVE_MATH_IEEE; break;
    case 6: p->beta.re = one_in(seed, 2); break;
    case 7: p->fusion = one_in(seed, 3) ? &fusion : NULL; break;
    case 8: p->items = one_in(seed, 4) ? (cl_mem)buffers : NULL; break;
    case 9: p->items_aligned = !one_in(seed, 4); break;
    case 10: p->room = one_in(seed, 4) ? 1e5 : 1e9; break;
    case 11:
        p->b = p->a;
        p->b.buffer = (cl_mem)&buffers[random_between(seed, 0, 1)];
        p->c.cols = p->a.rows;
        break;
    default: change_view(seed, (clave_view *[]){&p->a, &p->b, &p->c}[random_between(seed, 0, 2)]);
    }
}

static void expect_same_reading(gemm_reading x, gemm_reading y) {
    assert_true(x.packed == y.packed && x.along_k == y.along_k && x.has_runs == y.has_runs &&
                x.copy == y.copy && x.conjugate == y.conjugate);
}

static void recalled_choices_are_the_selected_ones(void **state) {
    (void)state;
    static device_state hopper = {.lock = PTHREAD_MUTEX_INITIALIZER};
    describe_model(HOPPER, &hopper);
    clave_view x = clave_matrix('h', (cl_mem)buffers, 0, CLAVE_COLUMN_MAJOR, 600, 600, 8192);
    gemm_product p = {CLAVE_SINGLE, .a = x, .b = x, .c = x, .items_aligned = true, .room = 1e9};
    uint64_t seed = 1;
    for (int turn = 0; turn < 30000; turn++) {
        is_memory_short = turn < 10;
        change(&seed, &p);
        gemm_candidate wanted = {0}, got;
        for (uint64_t passed_over = 0, rank = 0; rank < 2; rank++, passed_over |= wanted.bit) {
            assert_true(gemm_select(&hopper.facts, &hopper.tuning, &p, passed_over, &wanted));
            assert_true(gemm_recall(&hopper, &p, passed_over, &got));
            assert_int_equal(got.bit, wanted.bit);
            assert_true(got.estimate.parts == wanted.estimate.parts &&
                        got.estimate.nanoseconds == wanted.estimate.nanoseconds);
            expect_same_reading(got.readings.a, wanted.readings.a);
            expect_same_reading(got.readings.b, wanted.readings.b);
        }
    }

    gemm_candidate first, again;
    assert_true(gemm_recall(&hopper, &p, 0, &first));
    hopper.facts.compute_units *= 2; /* would show, if it chose anew */
    assert_true(gemm_recall(&hopper, &p, 0, &again));
    assert_true(again.estimate.nanoseconds == first.estimate.nanoseconds);
    assert_false(gemm_recall(&hopper, &p, UINT64_MAX, &again));
    free(hopper.choices);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(recalled_choices_are_the_selected_ones)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
