/* test_solvers [PRECISIONS]: all that is built on the factorizations. */
#include "base/integers.h"
#include "base/precision.h"
#include "lapack/checks.h"

#include <limits.h>
#include <math.h>

enum { N = 150, SIDES = 3 };

static const clave_view no_info;

static stack sent(stack s) {
    send(&s);
    return s;
}

static int integer_of(const stack *s, int b) {
    return (int)creal(fetch(s).values[b]);
}

static void assert_solves(const stack *of, dense a, dense x, dense b) {
    assert_small("A X", of, difference(product(a, x), b), norm_of(a) * norm_of(x), 1);
}

static void clear_column(dense a, int col) {
    for (int i = 0; i < a.rows; i++)
        AT(a, i, col) = 0;
}

static void solves_from_factors(void **state) {
    (void)state;
    EACH_PRECISION(p) {
        for (clave_transpose op = 0; op <= CLAVE_CONJUGATE_TRANSPOSE; op++) {
            shape s = {p, N, N, 2, (layout)op};
            stack a = random_stack(s), positive = positive_stack(s);
            factored lu = check_lu(&a, NULL);
            factored root = check_cholesky(&positive, op ? CLAVE_UPPER : CLAVE_LOWER, NULL);
            stack b = sent(stack_beside(s, p, N, op ? SIDES : 1)), c = sent(b);
            assert_ok(clave_getrs(&device.call, op, lu.factors.view, lu.extra.view, b.view));
            assert_ok(clave_potrs(&device.call, clave_batched(root.factors.view, 2, 0), c.view));
            stack x = fetch(&b), y = fetch(&c);
            EACH_MEMBER(i, a) {
                assert_solves(&a, with_op(member(&a, i), op), member(&x, i), member(&b, i));
                assert_solves(&a, member(&positive, 0), member(&y, i), member(&b, i));
            }
        }
    }
}

static void drivers_spare_singular_members(void **state) {
    (void)state;
    EACH_PRECISION(p) {
        for (int cholesky = 0; cholesky < 2; cholesky++) {
            shape s = {p, N, N, 3, BY_ROWS};
            stack a = cholesky ? positive_stack(s) : random_stack(s);
            clear_column(member(&a, 1), N - 1);
            stack b = sent(stack_beside(s, p, N, SIDES)),
                  info = sent(stack_beside(s, CLAVE_INT32, 1, 1));
            stack pivots = sent(stack_beside(s, CLAVE_INT32, N, 1));
            assert_ok(cholesky
                          ? clave_posv(&device.call,
                                       send_triangle(&a, CLAVE_HERMITIAN, CLAVE_LOWER).view, b.view,
                                       info.view)
                          : clave_gesv(&device.call, send(&a), pivots.view, b.view, info.view));
            stack x = fetch(&b);
            EACH_MEMBER(i, a) {
                assert_int_equal(integer_of(&info, i), i == 1 ? N : 0);
                if (i == 1)
                    assert_kept(&b, &x, i);
                else
                    assert_solves(&a, member(&a, i), member(&x, i), member(&b, i));
            }
        }
    }
}

static dense triangle_of(dense a, clave_uplo uplo, bool unit) {
    dense t = uplo == CLAVE_LOWER ? band_of(a, 0, INT_MAX) : band_of(a, INT_MIN, 0);
    for (int i = 0; unit && i < t.rows; i++)
        AT(t, i, i) = 1;
    return t;
}

static void inverts(void **state) {
    (void)state;
    EACH_PRECISION(p) {
        shape s = {p, N, N, 2, SCATTERED};
        stack a = random_stack(s), info = sent(stack_beside(s, CLAVE_INT32, 1, 1));
        clear_column(member(&a, 0), 140);
        factored lu = check_lu(&a, (int[]){141, 0});
        assert_ok(clave_getri(&device.call, lu.factors.view, lu.extra.view, info.view));
        stack x = fetch(&lu.factors);
        assert_true(integer_of(&info, 0) == 141 && integer_of(&info, 1) == 0);
        assert_kept(&lu.factors, &x, 0);
        assert_solves(&a, member(&x, 1), member(&a, 1), identity(N, N));

        for (int kind = 0; kind < 3; kind++) {
            bool unit = kind == 2;
            clave_uplo uplo = kind ? CLAVE_UPPER : CLAVE_LOWER;
            a = positive_stack(s);
            AT(member(&a, 0), 20, 20) = AT(member(&a, 0), 9, 9) = 0;
            stack t = send_triangle(&a, CLAVE_TRIANGULAR, uplo);
            t.view.unit_diagonal = unit;
            assert_ok(clave_trtri(&device.call, t.view, info.view));
            x = fetch(&t);
            assert_true(integer_of(&info, 0) == (unit ? 0 : 10) && integer_of(&info, 1) == 0);
            assert_true(AT(member(&x, 0), 9, 9) == 0);
            assert_other_triangle_kept(member(&x, 1), uplo);
            if (!unit)
                assert_kept(&t, &x, 0);
            assert_solves(&a, triangle_of(member(&a, 1), uplo, unit),
                          triangle_of(member(&x, 1), uplo, unit), identity(N, N));
        }
    }
}

/* Few swaps, some and many; with pivots that repeat, lie above their rows, or name none. */
static void swaps_rows(void **state) {
    (void)state;
    EACH_PRECISION(p) {
        for (int count = 5; count < 5000; count *= 31) {
            for (int backwards = 0; backwards < 2; backwards++) {
                shape s = {p, count + 9, 11, 2, count == 5 ? BY_ROWS : BY_COLUMNS};
                stack a = sent(random_stack(s)), pivots = stack_beside(s, CLAVE_INT32, count, 1);
                for (int i = 0; i < 2 * count; i++)
                    pivots.values[i] = floor((creal(a.values[i]) + 1) / 2 * (s.rows + 4)) - 1;
                assert_ok(clave_laswp(&device.call, a.view, 2, send(&pivots), backwards));
                stack x = fetch(&a);
                EACH_MEMBER(i, a) {
                    dense wanted = with_swaps(member(&a, i), member(&pivots, i), 2, backwards);
                    assert_true(norm_of(difference(member(&x, i), wanted)) == 0);
                }
            }
        }
    }
}

/* The product of the diagonal would overflow. */
static void finds_determinants(void **state) {
    (void)state;
    EACH_PRECISION(p) {
        shape s = {p, N, N, 2, BY_COLUMNS};
        stack a = random_stack(s);
        for (int i = 0; i < N * N; i++)
            a.values[i] *= 0x1p20;
        clear_column(member(&a, 1), 3);
        factored lu = check_lu(&a, (int[]){0, 4});
        stack sign = sent(stack_beside(s, p, 1, 1)),
              log = sent(stack_beside(s, real_precision(p), 1, 1));
        assert_ok(clave_slogdet(&device.call, lu.factors.view, lu.extra.view, sign.view, log.view));
        sign = fetch(&sign);
        log = fetch(&log);
        double sum = 0;
        number phase = 1;
        for (int i = 0; i < N; i++) {
            number x = AT(member(&lu.factors, 0), i, i) * (lu.extra.values[i] == i + 1 ? 1 : -1);
            sum += creal(clog(x));
            phase *= x / cabs(x);
        }
        assert_small("log", &a, (dense){1, 1, &(number){log.values[0] - sum}}, sum, 1);
        assert_small("sign", &a, (dense){1, 1, &(number){sign.values[0] - phase}}, 1, N);
        assert_true(sign.values[1] == 0 && creal(log.values[1]) == -INFINITY);
    }
}

static void applies_and_forms_q(void **state) {
    (void)state;
    EACH_PRECISION(p) {
        int m = 290, k = 270;
        shape s = {p, m, k + 7, 1, BY_COLUMNS};
        stack a = random_stack(s);
        clear_column(member(&a, 0), 1);
        factored qr = check_qr(&a, NULL);
        clave_view vectors = qr.factors.view, tau = qr.extra.view;
        vectors.cols = tau.rows = k;
        dense q = times_q(member(&qr.factors, 0), (dense){k, 1, qr.extra.values}, identity(m, m));
        for (int way = 0; way < 6; way++) {
            clave_side side = way % 2 ? CLAVE_RIGHT : CLAVE_LEFT;
            clave_transpose op = (clave_transpose)(way / 2);
            stack c = sent(stack_beside(s, p, side ? SIDES : m, side ? m : SIDES));
            assert_ok(clave_ormqr(&device.call, side, op, vectors, tau, c.view));
            stack got = fetch(&c);
            dense wanted = side ? product(member(&c, 0), with_op(q, op))
                                : product(with_op(q, op), member(&c, 0));
            assert_small("Q C", &a, difference(member(&got, 0), wanted), norm_of(wanted), k);
        }
        assert_ok(clave_orgqr(&device.call, qr.factors.view, tau));
        stack got = fetch(&qr.factors);
        assert_small("Q", &a, difference(member(&got, 0), block_of(q, 0, 0, m, s.cols)), norm_of(q),
                     k);
    }
}

/* The residual is orthogonal to a tall A's columns; the least solution lies in a wide A's rows. */
static void check_least_squares(const stack *of, dense a, dense b, dense result, dense rows_space) {
    dense x = block_of(result, 0, 0, a.cols, b.cols), given = block_of(b, 0, 0, a.rows, b.cols);
    if (a.rows < a.cols) {
        assert_small("the least X", of, difference(x, rows_space), 4 * norm_of(x), a.cols);
        return;
    }
    dense residual = difference(given, product(a, x));
    number excess =
        norm_of(block_of(result, a.cols, 0, a.rows - a.cols, b.cols)) - norm_of(residual);
    assert_small("the residual's norm", of, (dense){1, 1, &excess}, norm_of(given), a.rows);
    assert_small("A' r", of, product(with_op(a, CLAVE_CONJUGATE_TRANSPOSE), residual),
                 norm_of(a) * norm_of(given), 1);
}

/* Members: ordinary; the same, but so small that its squares and its R would be subnormal; zero;
 * without full rank. */
static void solves_least_squares(void **state) {
    (void)state;
    EACH_PRECISION(p) {
        for (int way = 0; way < 4; way++) {
            shape s = {p, way % 2 ? 40 : 90, way % 2 ? 90 : 40, 4, BY_COLUMNS};
            stack a = random_stack(s), b = stack_beside(s, p, 90, SIDES);
            stack info = sent(stack_beside(s, CLAVE_INT32, 1, 1));
            double tiny = is_double(p) ? 0x1p-1050 : 0x1p-135;
            for (int i = 0; i < s.rows * s.cols; i++) {
                a.values[i] = round(creal(a.values[i]) * 64) + I * round(cimag(a.values[i]) * 64);
                member(&a, 1).at[i] = a.values[i] * tiny;
                member(&a, 2).at[i] = 0;
                member(&a, 3).at[i] *= (way % 2 ? i % s.rows : i / s.rows) != 2;
            }
            bool flips = way >= 2;
            dense op_a =
                with_op(member(&a, 0), flips ? CLAVE_CONJUGATE_TRANSPOSE : CLAVE_NO_TRANSPOSE);
            dense least = product(with_op(op_a, CLAVE_CONJUGATE_TRANSPOSE),
                                  block_of(member(&b, 0), 0, 0, op_a.rows, SIDES));
            dense image = op_a.rows < op_a.cols ? product(op_a, least) : member(&b, 0);
            for (int i = 0; i < 90 * SIDES; i++) {
                b.values[i] = i % 90 < op_a.rows ? AT(image, i % 90, i / 90) : NAN;
                member(&b, 1).at[i] = b.values[i] * 0x1p-40;
            }
            clave_view view = send(&a);
            assert_ok(clave_gels(&device.call,
                                 flips ? clave_conjugated(clave_transposed(view)) : view, send(&b),
                                 info.view));
            stack x = fetch(&b);
            check_least_squares(&a, op_a, member(&b, 0), member(&x, 0), least);
            dense wanted = block_of(member(&x, 0), 0, 0, op_a.cols, SIDES);
            dense scaled = block_of(member(&x, 1), 0, 0, op_a.cols, SIDES);
            for (int i = 0; i < op_a.cols * SIDES; i++)
                scaled.at[i] *= tiny * 0x1p40;
            assert_small("a tiny A's X", &a, difference(scaled, wanted), norm_of(wanted), 1);
            assert_true(norm_of(member(&x, 2)) == 0);
            assert_kept(&b, &x, 3);
            EACH_MEMBER(i, a) {
                assert_int_equal(integer_of(&info, i), i == 3 ? 3 : 0);
            }
        }
    }
}

static double norm_on_host(clave_norm norm, dense a) {
    if (norm == CLAVE_NORM_FROBENIUS)
        return norm_of(a);
    a = with_op(a, norm == CLAVE_NORM_INFINITY ? CLAVE_TRANSPOSE : CLAVE_NO_TRANSPOSE);
    double most = 0;
    for (int j = 0; j < a.cols; j++) {
        double sum = 0;
        for (int i = 0; i < a.rows; i++) {
            sum = cabs(AT(a, i, j)) + (norm == CLAVE_NORM_MAX ? 0 : sum);
            most = fmax(most, sum);
        }
    }
    return most;
}

/* `meant` is what the view stands for. Its last member holds a NaN, unless it is empty. */
static void check_norms(const stack *meant, clave_view view) {
    shape one = {real_precision(view.precision), 1, 1, (int)view.batch, BY_COLUMNS};
    for (clave_norm norm = 0; norm <= CLAVE_NORM_FROBENIUS; norm++) {
        stack result = sent(random_stack(one));
        assert_ok(clave_lange(&device.call, norm, view, result.view));
        result = fetch(&result);
        for (int b = 0; b < one.batch - 1; b++) {
            double wanted = norm_on_host(norm, member(meant, b));
            assert_small("a norm", meant, (dense){1, 1, &(number){result.values[b] - wanted}},
                         wanted, 16);
        }
        assert_int_equal(isnan(creal(result.values[one.batch - 1])) != 0, view.rows > 0);
    }
}

static void finds_norms(void **state) {
    (void)state;
    static const int sizes[][2] = {{0, 3}, {1, 1}, {5, 7}, {9000, 3}, {2, 9000}, {140, 141}};
    EACH_PRECISION(p) {
        for (size_t i = 0; i < 2 * COUNT(sizes); i++) {
            stack a =
                random_stack((shape){p, sizes[i / 2][0], sizes[i / 2][1], 3, (layout)(i % 2)});
            int count = sizes[i / 2][0] * sizes[i / 2][1];
            for (int j = 0; j < count; j++) {
                member(&a, 0).at[j] *= is_double(p) ? 0x1p-1000 : 0x1p-110;
                member(&a, 1).at[j] *= is_double(p) ? 0x1p1000 : 0x1p110;
            }
            if (count)
                member(&a, 2).at[count / 2] = NAN;
            check_norms(&a, send(&a));
        }
        stack a = positive_stack((shape){p, 70, 70, 2, BY_COLUMNS});
        AT(member(&a, 1), 3, 4) = AT(member(&a, 1), 4, 3) = NAN;
        check_norms(&a, send_triangle(&a, CLAVE_HERMITIAN, CLAVE_LOWER).view);
        clave_view unit = send_triangle(&a, CLAVE_TRIANGULAR, CLAVE_UPPER).view;
        unit.unit_diagonal = true;
        dense t = triangle_of(member(&a, 0), CLAVE_UPPER, true);
        for (int i = 0; i < 70 * 70; i++)
            a.values[i] = t.at[i];
        check_norms(&a, unit);
    }
}

/* Member 0 is well conditioned. `outcome` says what single precision is to make of member 1. */
static void check_refinement(clave_precision p, bool cholesky, int outcome, int sides) {
    shape s = {p, outcome == -1 ? 7 : 40, outcome == -1 ? 7 : 40, 2, BY_COLUMNS};
    stack a = positive_stack(s);
    dense odd = member(&a, 1);
    for (int i = 0; i < s.rows && outcome < -2; i++)
        AT(odd, i, 0) = AT(odd, 0, i) = AT(odd, i, 1) = AT(odd, 1, i) = i < 2;
    AT(odd, 1, 1) += outcome == -2 ? 1e40 : outcome == -3 ? 0x1p-30 : 0;
    if (outcome == -31) { /* rounding to single triples the smallest eigenvalue */
        AT(odd, 0, 1) = AT(odd, 1, 0) = 1 + 0x1p-25;
        AT(odd, 1, 1) = 1 + 0x1.1p-24;
    }
    stack given = cholesky ? send_triangle(&a, CLAVE_HERMITIAN, CLAVE_UPPER) : sent(a);
    stack b = sent(stack_beside(s, p, s.rows, sides)), x = sent(stack_beside(s, p, s.rows, sides));
    stack steps = sent(stack_beside(s, CLAVE_INT32, 1, 1)), info = sent(steps);
    stack pivots = sent(stack_beside(s, CLAVE_INT32, s.rows, 1));
    assert_ok(cholesky ? clave_posv_refined(&device.call, given.view, b.view, x.view, steps.view,
                                            info.view)
                       : clave_gesv_refined(&device.call, given.view, pivots.view, b.view, x.view,
                                            steps.view, info.view));
    x = fetch(&x);
    stack left = fetch(&given);
    EACH_MEMBER(i, a) {
        assert_solves(&a, member(&a, i), member(&x, i), member(&b, i));
        assert_int_equal(integer_of(&info, i), 0);
        if (outcome < 0) {
            assert_int_equal(integer_of(&steps, i), i ? outcome : -1);
            assert_true(AT(member(&left, i), 5, 5) != AT(member(&given, i), 5, 5));
        } else {
            assert_in_range(integer_of(&steps, i), 1, 3);
            assert_kept(&given, &left, i);
        }
    }
}

static void refines_or_falls_back(void **state) {
    (void)state;
    static const int outcomes[] = {0, -1, -2, -3, -31};
    EACH_PRECISION(p) {
        for (size_t i = 0; is_double(p) && i < 2 * COUNT(outcomes); i++)
            check_refinement(p, i % 2, outcomes[i / 2], SIDES);
        if (p == CLAVE_DOUBLE) /* more than the workspace holds at once */
            check_refinement(p, false, 0, 17000);
    }
}

#define assert_refused(call, status, operand)                                                      \
    do {                                                                                           \
        assert_int_equal(call, status);                                                            \
        assert_string_equal(clave_last_operand(), operand);                                        \
    } while (0)

static void refuses_what_makes_no_sense(void **state) {
    (void)state;
    const clave_call *call = &device.call;
    shape s = {CLAVE_COMPLEX_SINGLE, 4, 4, 1, BY_COLUMNS};
    clave_view a = sent(random_stack(s)).view, wide = sent(stack_beside(s, s.precision, 3, 4)).view;
    clave_view pivots = sent(stack_beside(s, CLAVE_INT32, 4, 1)).view, half = a;
    clave_view tau = sent(stack_beside(s, s.precision, 4, 1)).view;
    half.precision = CLAVE_HALF;
    assert_refused(clave_potrf(call, a, no_info), CLAVE_BAD_VALUE, "A");
    assert_refused(clave_potrf(call, clave_structured(a, CLAVE_SYMMETRIC, CLAVE_LOWER), no_info),
                   CLAVE_BAD_VALUE, "A");
    assert_refused(clave_getrf(call, half, pivots, no_info), CLAVE_UNSUPPORTED, "A");
    assert_refused(clave_getrf(call, a, tau, no_info), CLAVE_BAD_VALUE, "pivots");
    assert_refused(clave_getrf(call, wide, pivots, no_info), CLAVE_BAD_SIZE, "pivots");
    assert_refused(clave_getrf(call, a, pivots, pivots), CLAVE_BAD_SIZE, "info");
    assert_refused(clave_gesv(call, wide, pivots, a, no_info), CLAVE_BAD_SIZE, "A");
    assert_refused(clave_getrs(call, (clave_transpose)3, a, pivots, tau), CLAVE_BAD_VALUE, "op");
    assert_refused(clave_laswp(call, a, 1, pivots, false), CLAVE_BAD_SIZE, "first");
    assert_refused(clave_orgqr(call, wide, tau), CLAVE_BAD_SIZE, "A");
    assert_refused(clave_ormqr(call, CLAVE_LEFT, CLAVE_TRANSPOSE, a, tau, wide), CLAVE_BAD_SIZE,
                   "C");
    assert_refused(clave_gels(call, wide, wide, no_info), CLAVE_BAD_SIZE, "B");
    assert_refused(clave_gesv_refined(call, a, pivots, tau, tau, no_info, no_info), CLAVE_BAD_VALUE,
                   "A");
    assert_refused(clave_lange(call, CLAVE_NORM_ONE, a, tau), CLAVE_BAD_VALUE, "result");
}

int main(int count, char **words) {
    precisions = count > 1 ? words[1] : precisions;
    if (count > 2)
        cmocka_set_test_filter(words[2]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(solves_from_factors, release_all),
        cmocka_unit_test_teardown(drivers_spare_singular_members, release_all),
        cmocka_unit_test_teardown(inverts, release_all),
        cmocka_unit_test_teardown(swaps_rows, release_all),
        cmocka_unit_test_teardown(finds_determinants, release_all),
        cmocka_unit_test_teardown(applies_and_forms_q, release_all),
        cmocka_unit_test_teardown(solves_least_squares, release_all),
        cmocka_unit_test_teardown(finds_norms, release_all),
        cmocka_unit_test_teardown(refines_or_falls_back, release_all),
        cmocka_unit_test_teardown(refuses_what_makes_no_sense, release_all)};
    return cmocka_run_group_tests(tests, open_device, close_device);
}
