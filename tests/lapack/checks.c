#include "lapack/checks.h"

#include "base/integers.h"
#include "base/precision.h"

#include <cblas.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

enum { UNITS = 8 };

const char *precisions = "sdcz";

void assert_small(const char *what, const stack *of, dense error, double size, int length) {
    const clave_view *v = &of->view;
    double unit = (is_double(v->precision) ? DBL_EPSILON : FLT_EPSILON) * sqrt(length + 1);
    double units = norm_of(error) == 0 ? 0 : norm_of(error) / size / unit;
    if (!(units <= UNITS))
        fail_msg("%s is off by %.3g units: %c, %d by %d, strides %d and %d, batch %d", what, units,
                 v->precision, (int)v->rows, (int)v->cols, (int)v->row_stride, (int)v->col_stride,
                 (int)v->batch);
}

void assert_kept(const stack *sent, const stack *now, int index) {
    dense a = member(sent, index);
    assert_memory_equal(a.at, member(now, index).at,
                        (size_t)a.rows * (size_t)a.cols * sizeof *a.at);
}

static shape shape_like(const stack *a) {
    const clave_view *v = &a->view;
    layout order = v->row_stride < 0 ? SCATTERED : v->row_stride == 1 ? BY_COLUMNS : BY_ROWS;
    return (shape){v->precision, (int)v->rows, (int)v->cols, (int)v->batch, order};
}

stack positive_stack(shape s) {
    stack all = random_stack(s);
    EACH_MEMBER(b, all) {
        dense a = member(&all, b);
        for (int j = 0; j < a.cols; j++) {
            for (int i = 0; i < j; i++)
                AT(a, i, j) = conj(AT(a, j, i));
            AT(a, j, j) = (float)(creal(AT(a, j, j)) + 2 + 2 * sqrt(a.cols));
        }
    }
    return all;
}

/* NaN shows any use of the other triangle, but would hide an update of it. */
static double ignored_at(int i, int j) {
    return max64(i, j) % 3 == 2 ? 0x1p-10 : NAN;
}

void assert_other_triangle_kept(dense a, clave_uplo uplo) {
    for (int j = 0; j < a.cols; j++)
        for (int i = 0; i < j; i++) {
            number found = uplo == CLAVE_LOWER ? AT(a, i, j) : AT(a, j, i);
            assert_true(isnan(ignored_at(i, j)) ? isnan(creal(found)) : found == ignored_at(i, j));
        }
}

stack send_triangle(const stack *a, clave_structure structure, clave_uplo uplo) {
    stack sent = random_stack(shape_like(a));
    EACH_MEMBER(b, sent) {
        dense from = member(a, b), to = member(&sent, b);
        for (int j = 0; j < to.cols; j++)
            for (int i = 0; i < to.rows; i++)
                AT(to, i, j) = (uplo == CLAVE_LOWER ? i < j : i > j)    ? ignored_at(i, j)
                               : i == j && structure == CLAVE_HERMITIAN ? AT(from, i, j) + 3 * I
                                                                        : AT(from, i, j);
    }
    sent.view = clave_structured(sent.view, structure, uplo);
    send(&sent);
    return sent;
}

static factored outputs_for(const stack *a, clave_precision extra) {
    shape s = shape_like(a);
    factored f = {.extra = stack_beside(s, extra, (int)min64(s.rows, s.cols), 1),
                  .info = stack_beside(s, CLAVE_INT32, 1, 1)};
    send(&f.extra);
    send(&f.info);
    return f;
}

static factored fetch_all(const stack *a, factored f) {
    return (factored){fetch(a), fetch(&f.extra), fetch(&f.info)};
}

/* False for a member that is not to be checked. */
static bool check_info(const factored *f, const int *failures, int b) {
    int wanted = failures ? failures[b] : 0;
    if (wanted >= 0)
        assert_int_equal((int)creal(f->info.values[b]), wanted);
    return wanted >= 0;
}

factored check_cholesky(const stack *a, clave_uplo uplo, const int *failures) {
    stack sent = send_triangle(a, CLAVE_HERMITIAN, uplo);
    factored f = outputs_for(a, CLAVE_INT32);
    assert_ok(clave_potrf(&device.call, sent.view, f.info.view));
    f = fetch_all(&sent, f);
    EACH_MEMBER(b, *a) {
        assert_other_triangle_kept(member(&f.factors, b), uplo);
        if (!check_info(&f, failures, b))
            continue;
        dense all = with_op(member(&f.factors, b),
                            uplo == CLAVE_LOWER ? CLAVE_NO_TRANSPOSE : CLAVE_CONJUGATE_TRANSPOSE);
        int n = failures && failures[b] ? failures[b] - 1 : all.rows;
        for (int j = 0; j < n; j++)
            assert_true(creal(AT(all, j, j)) > 0 && cimag(AT(all, j, j)) == 0);
        dense l = band_of(block_of(all, 0, 0, n, n), 0, INT_MAX);
        dense wanted = block_of(member(a, b), 0, 0, n, n);
        assert_small("L L'", a,
                     difference(product(l, with_op(l, CLAVE_CONJUGATE_TRANSPOSE)), wanted),
                     norm_of(wanted), 1);
    }
    return f;
}

dense with_swaps(dense a, dense pivots, int first, bool backwards) {
    dense swapped = block_of(a, 0, 0, a.rows, a.cols);
    for (int turn = 0; turn < pivots.rows; turn++) {
        int i = backwards ? pivots.rows - 1 - turn : turn, other = (int)creal(pivots.at[i]) - 1;
        if (other >= 0 && other < a.rows)
            cblas_zswap(a.cols, &AT(swapped, first + i, 0), a.rows, &AT(swapped, other, 0), a.rows);
    }
    return swapped;
}

factored check_lu(stack *a, const int *failures) {
    factored f = outputs_for(a, CLAVE_INT32);
    assert_ok(clave_getrf(&device.call, send(a), f.extra.view, f.info.view));
    f = fetch_all(a, f);
    EACH_MEMBER(b, *a) {
        dense all = member(&f.factors, b), pivots = member(&f.extra, b);
        int k = pivots.rows;
        for (int i = 0; i < k; i++)
            assert_in_range((int)creal(pivots.at[i]), i + 1, all.rows);
        if (!check_info(&f, failures, b))
            continue;
        dense l = band_of(block_of(all, 0, 0, all.rows, k), 1, INT_MAX);
        double largest = is_complex(a->view.precision) ? sqrt(2) : 1;
        for (int j = 0; j < k; j++) {
            for (int i = j; i < l.rows; i++)
                assert_true(cabs(AT(l, i, j)) <= largest * (1 + 1e-6));
            AT(l, j, j) = 1;
        }
        dense u = band_of(block_of(all, 0, 0, k, all.cols), INT_MIN, 0);
        assert_small("L U", a,
                     difference(product(l, u), with_swaps(member(a, b), pivots, 0, false)),
                     norm_of(member(a, b)), k);
    }
    return f;
}

dense times_q(dense factors, dense tau, dense c) {
    dense result = block_of(c, 0, 0, c.rows, c.cols), w = zeros(c.cols, 1);
    dense vectors = block_of(factors, 0, 0, factors.rows, tau.rows);
    for (int k = tau.rows - 1; k >= 0 && c.cols; k--) {
        number *v = &AT(vectors, k, k), *rest = &AT(result, k, 0);
        *v = 1;
        cblas_zgemv(CblasColMajor, CblasConjTrans, c.rows - k, c.cols, &(number){1}, rest, c.rows,
                    v, 1, &(number){0}, w.at, 1);
        cblas_zgerc(CblasColMajor, c.rows - k, c.cols, &(number){-tau.at[k]}, v, 1, w.at, 1, rest,
                    c.rows);
    }
    return result;
}

/* A few random combinations of the columns stand for them all. */
factored check_qr(stack *a, const int *failures) {
    factored f = outputs_for(a, a->view.precision);
    assert_ok(clave_geqrf(&device.call, send(a), f.extra.view));
    f = fetch_all(a, f);
    stack weights = random_stack((shape){CLAVE_DOUBLE, (int)a->view.cols, 3, 1, BY_COLUMNS});
    dense mix = member(&weights, 0);
    EACH_MEMBER(b, *a) {
        if (failures && failures[b] < 0)
            continue;
        dense all = member(&f.factors, b), tau = member(&f.extra, b);
        dense wanted = product(member(a, b), mix), r = product(band_of(all, INT_MIN, 0), mix);
        assert_small("Q R", a, difference(times_q(all, tau, r), wanted), norm_of(wanted), tau.rows);
        for (int k = 0; k < tau.rows; k++) {
            double length = hypot(1, norm_of((dense){all.rows - k - 1, 1, &AT(all, k + 1, k)}));
            number excess = 2 * creal(tau.at[k]) - pow(cabs(tau.at[k]) * length, 2);
            assert_small("a reflector's length", a, (dense){1, 1, &excess}, 2, all.rows);
            assert_true(cimag(AT(all, k, k)) == 0);
        }
    }
    return f;
}
