/* Least squares by QR: of A where it is tall, and of its transpose where it is wide. As in LAPACK,
 * operands near the ends of the range are scaled first, and a zero A gives a zero X. */
#include "lapack/elements.h"
#include "lapack/factor.h"
#include "lapack/norm.h"
#include "lapack/reflectors.h"
#include "lapack/solvers.h"

/* Scales X as the norm in `by` asks, and undoes that for the one in `against`. */
static void moderate(job *job, clave_view x, clave_view by, clave_view against) {
    FOR_ELEMENTS(job, "least_squares", "moderate", x.precision, x, MATRIX_ARGS(x), MATRIX_ARGS(by),
                 MATRIX_ARGS(against));
}

/* `factors` are those of A, or of its conjugate transpose. */
static void solve_piece(job *job, clave_view factors, clave_view tau, bool wide, clave_view x) {
    clave_view r = triangle_of(square_of(factors, 0, tau.rows), CLAVE_UPPER);
    if (wide) {
        solve_left(job, adjoint(r), rows_of(x, 0, r.rows));
        fill(job, ZEROS, rows_of(x, r.rows, x.rows));
        multiply_by_q(job, factors, tau, false, x);
    } else {
        multiply_by_q(job, factors, tau, true, x);
        solve_left(job, r, rows_of(x, 0, r.rows));
    }
}

void solve_least_squares(job *job, clave_view a, clave_view b, clave_view info) {
    if (view_is_empty(&a) || view_is_empty(&b)) {
        fill(job, ZEROS, b);
        fill_integers(job, 0, info);
        return;
    }
    clave_view norms = lease_matrix(job, real_precision(a.precision), 1, 2, a.batch);
    clave_view a_norm = columns_of(norms, 0, 1), b_norm = columns_of(norms, 1, 2);
    find_norm(job, CLAVE_NORM_MAX, a, a_norm);
    find_norm(job, CLAVE_NORM_MAX, rows_of(b, 0, a.rows), b_norm);

    bool wide = a.rows < a.cols;
    clave_view factors = wide ? clave_transposed(a) : a;
    clave_view tau = lease_beside(job, &a, factors.cols, 1);
    factors.conjugate = false;
    moderate(job, factors, a_norm, NO_VIEW);
    factor_qr(job, factors, tau);
    find_zero_pivot(job, factors, info);
    factors.conjugate = tau.conjugate = a.conjugate != wide;

    int64_t width = min64(b.cols, columns_allowed(&a, b.rows));
    clave_view work = lease_beside(job, &b, b.rows, width);
    for (int64_t first = 0; first < b.cols; first += width) {
        clave_view piece = piece_of(b, first, width);
        clave_view x = columns_of(work, 0, piece.cols);
        copy(job, rows_of(piece, 0, a.rows), rows_of(x, 0, a.rows));
        moderate(job, rows_of(x, 0, a.rows), b_norm, NO_VIEW);
        solve_piece(job, factors, tau, wide, x);
        moderate(job, rows_of(x, 0, a.cols), a_norm, b_norm);
        moderate(job, rows_of(x, a.cols, x.rows), NO_VIEW, b_norm);
        place(job, WHOLE, x, piece, info);
    }
    FOR_ELEMENTS(job, "least_squares", "solve_for_zero", b.precision, b, MATRIX_ARGS(a_norm),
                 MATRIX_ARGS(b), MATRIX_ARGS(info));
}
