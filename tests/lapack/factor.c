/* test_factor [PRECISIONS]: Cholesky, LU and QR. A GPU also takes the sizes that its kernels for
 * tall panels need. */
#include "base/integers.h"
#include "base/precision.h"
#include "lapack/checks.h"
#include "runtime/device.h"

#include <math.h>
#include <string.h>

void zgetrf_(const int *m, const int *n, number *a, const int *ld, int *pivots, int *info);
void zgeqr2_(const int *m, const int *n, number *a, const int *ld, number *tau, number *work,
             int *info);

static device_state *state;

static bool on_gpu(void) {
    return !state->facts.is_cpu;
}

/* Enough members for kernels of their own size. */
static int crowd(void) {
    return 2 * state->facts.compute_units + 3;
}

static void check_all(shape s) {
    stack a = random_stack(s);
    check_lu(&a, NULL);
    check_qr(&a, NULL);
    if (s.rows == s.cols) {
        a = positive_stack(s);
        check_cholesky(&a, CLAVE_LOWER, NULL);
        check_cholesky(&a, CLAVE_UPPER, NULL);
    }
    release_all(NULL);
}

static void factors_every_shape(void **unused) {
    (void)unused;
    static const int sizes[][3] = {{0, 0, 2},   {0, 3, 1},     {3, 0, 1},    {4, 4, 0},
                                   {1, 1, 1},   {1, 9, 2},     {9, 1, 2},    {31, 31, 1},
                                   {70, 70, 3}, {290, 410, 1}, {700, 35, 2}, {371, 371, 1}};
    EACH_PRECISION(p) {
        for (size_t i = 0; i < COUNT(sizes); i++)
            for (layout order = 0; order < LAYOUTS; order++)
                check_all((shape){p, sizes[i][0], sizes[i][1], sizes[i][2], order});
    }
}

static void factors_crowds(void **unused) {
    (void)unused;
    EACH_PRECISION(p) {
        for (int n = 7; n <= (on_gpu() ? 130 : 7); n = 2 * n + 1)
            check_all((shape){p, n, n, crowd(), (layout)(n / 7 % 2)});
    }
}

static void factors_large_matrices(void **unused) {
    (void)unused;
    int times = on_gpu() ? 10 : 1;
    EACH_PRECISION(p) {
        check_all((shape){p, 110 * times, 110 * times, 1, BY_COLUMNS});
        check_all((shape){p, 900 * times, 70, 3, BY_ROWS});
        check_all((shape){p, 7000 * times, 20, 1, BY_COLUMNS});
    }
}

/* Rows of equal size, so that pivots tie; and columns that need no reflector. */
static void agrees_with_lapack(void **unused) {
    (void)unused;
    EACH_PRECISION(p) {
        for (int m = 24; m < 1000; m *= 26) {
            int n = 20, info, pivots[20];
            number tau[20], work[20];
            stack a = random_stack((shape){p, m, n, 1, BY_COLUMNS});
            dense x = member(&a, 0);
            for (int i = 0; i < m; i++) {
                AT(x, i, 0) = i == 5 || i == m - 2 ? -4 : i > 5 ? 4 : 0;
                AT(x, i, 1) = i == 7 || i == m - 1 ? 8 : 0;
            }
            factored f = check_lu(&a, NULL);
            zgetrf_(&m, &n, block_of(x, 0, 0, m, n).at, &m, pivots, &info);
            for (int i = 0; i < n; i++)
                assert_int_equal((int)creal(f.extra.values[i]), pivots[i]);

            for (int i = 0; i < m; i++) {
                AT(x, i, 0) = i ? 0 : -2;
                AT(x, i, 1) = i > 1 ? 0 : AT(x, i, 2);
                AT(x, i, 3) = 0;
            }
            f = check_qr(&a, NULL);
            dense wanted = block_of(x, 0, 0, m, n);
            zgeqr2_(&m, &n, wanted.at, &m, tau, work, &info);
            assert_true(f.extra.values[0] == 0 && f.extra.values[3] == 0);
            assert_small("V and R", &a, difference(member(&f.factors, 0), wanted), norm_of(wanted),
                         m);
            assert_small("tau", &a, difference(member(&f.extra, 0), (dense){n, 1, tau}), n, m);
        }
    }
}

static void scale(dense a, int row, int col, int rows, int cols, double factor) {
    for (int j = col; j < col + cols; j++)
        for (int i = row; i < row + rows; i++)
            AT(a, i, j) *= factor;
}

/* Members: tiny; huge; with columns of both kinds; with tiny rows below ordinary ones. */
static void check_range(clave_precision p, int m, int n) {
    double tiny = is_double(p) ? 0x1p-990 : 0x1p-104, huge = 1 / tiny;
    stack a = random_stack((shape){p, m, n, 4, BY_COLUMNS});
    scale(member(&a, 0), 0, 0, m, n, tiny);
    scale(member(&a, 1), 0, 0, m, n, huge);
    scale(member(&a, 2), 0, 0, m, 3, tiny / 0x1p30);
    scale(member(&a, 2), 0, 9, m, 3, huge);
    scale(member(&a, 3), m / 3, 0, m - m / 3, n, tiny);
    check_qr(&a, NULL);
    check_lu(&a, NULL);
    a = positive_stack((shape){p, n + 26, n + 26, 2, BY_COLUMNS});
    scale(member(&a, 0), 0, 0, n + 26, n + 26, tiny);
    scale(member(&a, 1), 0, 0, n + 26, n + 26, huge);
    check_cholesky(&a, CLAVE_LOWER, NULL);
    release_all(NULL);
}

static void keeps_to_the_whole_range(void **unused) {
    (void)unused;
    EACH_PRECISION(p) {
        check_range(p, 44, 44);
        check_range(p, 660, 44);
    }
}

/* Members: sound; failing at once; failing late, and again; all NaN; with one Inf; sound. */
static void check_failures(shape s) {
    int late = s.rows - 3, failures[1024] = {0, 1, late + 1, 1, -1};
    stack a = positive_stack(s);
    AT(member(&a, 1), 0, 0) = 0;
    AT(member(&a, 2), late, late) = AT(member(&a, 2), late + 1, late + 1) = -1;
    scale(member(&a, 3), 0, 0, s.rows, s.cols, NAN);
    AT(member(&a, 4), 2, 1) = AT(member(&a, 4), 1, 2) = INFINITY;
    check_cholesky(&a, CLAVE_LOWER, failures);

    scale(member(&a, 1), 0, 0, s.rows, s.cols, 0);
    scale(member(&a, 2), 0, late, s.rows, 2, 0);
    failures[3] = -1;
    check_lu(&a, failures);
    check_qr(&a, failures);
    release_all(NULL);
}

static void bad_members_harm_no_others(void **unused) {
    (void)unused;
    EACH_PRECISION(p) {
        check_failures((shape){p, 7, 7, crowd() + 3, BY_COLUMNS});
        check_failures((shape){p, 270, 270, 6, BY_COLUMNS});
    }
}

/* Among many cores, the update of the next panel is shared out too, and the members of a small
 * batch take turns. */
static void factors_on_many_cores(void **unused) {
    (void)unused;
    int units = state->facts.compute_units;
    state->facts.compute_units = on_gpu() ? units : 16;
    EACH_PRECISION(p) {
        check_all((shape){p, 371, 371, 1, BY_COLUMNS});
        check_all((shape){p, 290, 410, 1, BY_ROWS});
        check_range(p, 660, 130);
        check_failures((shape){p, 366, 366, 6, BY_COLUMNS});
    }
    state->facts.compute_units = units;
}

/* The longest strips, and the only ones that are shorter than a block. */
static void factors_with_other_vectors(void **unused) {
    (void)unused;
    int bytes = state->facts.vector_bytes;
    EACH_PRECISION(p) {
        state->facts.vector_bytes = p == CLAVE_SINGLE ? 64 : p == CLAVE_COMPLEX_DOUBLE ? 16 : bytes;
        for (layout order = BY_COLUMNS; order <= BY_ROWS; order++) {
            check_all((shape){p, 37, 37, 1, order});
            check_all((shape){p, 371, 371, 1, order});
        }
    }
    state->facts.vector_bytes = bytes;
}

/* With more compute units claimed than it has, a GPU gets more groups than can run side by side:
 * as it does while another queue holds a part of it. */
static void groups_that_cannot_meet_still_finish(void **unused) {
    (void)unused;
    int units = state->facts.compute_units;
    state->facts.compute_units *= 4;
    EACH_PRECISION(p) {
        check_all((shape){p, 1500, 33, on_gpu() ? units / 3 : 1, BY_COLUMNS});
    }
    state->facts.compute_units = units;
}

static void two_queues_factor_at_once(void **unused) {
    (void)unused;
    EACH_PRECISION(p) {
        shape s = {p, on_gpu() ? 16000 : 300, 130, 1, BY_COLUMNS};
        stack a = random_stack(s), pivots = stack_beside(s, CLAVE_INT32, s.cols, 1);
        factored alone = check_lu(&a, NULL);
        stack copies[4] = {a, a, a, a}, orders[4] = {pivots, pivots, pivots, pivots};
        clave_call calls[2] = {device.call,
                               {.queue = clCreateCommandQueue(device.context, device.id, 0, NULL)}};
        for (int i = 0; i < 4; i++) {
            send(&copies[i]);
            send(&orders[i]);
        }
        for (int i = 0; i < 4; i++) {
            assert_ok(clave_getrf(&calls[i % 2], copies[i].view, orders[i].view, (clave_view){0}));
            clFlush(calls[i % 2].queue);
        }
        assert_int_equal(clFinish(calls[1].queue), CL_SUCCESS);
        clReleaseCommandQueue(calls[1].queue);
        for (int i = 0; i < 4; i++) {
            stack got = fetch(&copies[i]);
            dense wanted = member(&alone.factors, 0);
            assert_small("LU", &a, difference(member(&got, 0), wanted), norm_of(wanted), s.rows);
        }
        release_all(NULL);
    }
}

static int open_state(void **unused) {
    return open_device(unused) || device_acquire_for_queue(device.queue, &state) != CLAVE_OK;
}

static int close_state(void **unused) {
    device_release(state);
    return close_device(unused);
}

int main(int count, char **words) {
    precisions = count > 1 ? words[1] : precisions;
    if (count > 2)
        cmocka_set_test_filter(words[2]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(factors_every_shape, release_all),
        cmocka_unit_test_teardown(factors_crowds, release_all),
        cmocka_unit_test_teardown(factors_large_matrices, release_all),
        cmocka_unit_test_teardown(agrees_with_lapack, release_all),
        cmocka_unit_test_teardown(keeps_to_the_whole_range, release_all),
        cmocka_unit_test_teardown(bad_members_harm_no_others, release_all),
        cmocka_unit_test_teardown(factors_on_many_cores, release_all),
        cmocka_unit_test_teardown(factors_with_other_vectors, release_all),
        cmocka_unit_test_teardown(groups_that_cannot_meet_still_finish, release_all),
        cmocka_unit_test_teardown(two_queues_factor_at_once, release_all)};
    return cmocka_run_group_tests(tests, open_state, close_state);
}
