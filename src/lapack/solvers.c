/* Solves and inverses from the factors. The host cannot know whether a member is singular, so what
 * such a member must keep is worked on in a copy, some columns at a time, which only the others
 * take back. */
#include "lapack/solvers.h"

#include "lapack/elements.h"
#include "lapack/factor.h"
#include "lapack/swap.h"

enum { INVERSE_BLOCKS = 8, LEAST_INVERSE_BLOCK = 128 };

void factor_square(job *job, clave_view a, clave_view pivots, clave_view info) {
    if (a.structure == CLAVE_GENERAL)
        factor_lu(job, a, pivots, info);
    else
        factor_cholesky(job, a, info);
}

static void solve_in_place(job *job, clave_view a, clave_view pivots, clave_view b) {
    if (a.structure == CLAVE_GENERAL) {
        swap_rows(job, &(swaps){.a = b, .pivots = pivots});
        solve_left(job, unit_lower(a), b);
        solve_left(job, triangle_of(a, CLAVE_UPPER), b);
    } else {
        clave_view lower = triangle_of(a.uplo == CLAVE_LOWER ? a : adjoint(a), CLAVE_LOWER);
        solve_left(job, lower, b);
        solve_left(job, adjoint(lower), b);
    }
}

/* Products may copy half of their B, so they get no more of it at once than A's workspace holds. */
static int64_t width_in_place(const clave_view *a) {
    return max64(5 * (share_of_workspace(a) + 1) / element_bytes(a->precision) / a->batch / a->rows,
                 1);
}

void solve_factored(job *job, clave_view a, clave_view pivots, clave_view b, clave_view info) {
    if (view_is_empty(&b))
        return;
    if (view_is_empty(&info)) {
        for (int64_t first = 0, width = width_in_place(&a); first < b.cols; first += width)
            solve_in_place(job, a, pivots, piece_of(b, first, width));
        return;
    }
    clave_view work = lease_beside(job, &b, b.rows, min64(b.cols, 2 * columns_allowed(&a, b.rows)));
    for (int64_t first = 0; first < b.cols; first += work.cols) {
        clave_view piece = piece_of(b, first, work.cols);
        clave_view x = columns_of(work, 0, piece.cols);
        copy(job, piece, x);
        solve_in_place(job, a, pivots, x);
        place(job, WHOLE, x, piece, info);
    }
    return_matrix(job, work);
}

void solve_transposed(job *job, clave_view a, clave_view pivots, clave_view b) {
    if (view_is_empty(&b))
        return;
    for (int64_t first = 0, width = width_in_place(&a); first < b.cols; first += width) {
        clave_view piece = piece_of(b, first, width);
        solve_left(job, clave_transposed(triangle_of(a, CLAVE_UPPER)), piece);
        solve_left(job, clave_transposed(unit_lower(a)), piece);
        swap_rows(job, &(swaps){.a = piece, .pivots = pivots, .backwards = true});
    }
}

static clave_view lease_block(job *job, const clave_view *a) {
    int64_t width = round_up(ceil_div(a->cols, INVERSE_BLOCKS), LEAST_INVERSE_BLOCK);
    return lease_beside(job, a, a->rows,
                        min64(min64(width, a->cols), 2 * columns_allowed(a, a->rows)));
}

/* A block of the inverse's columns needs only the triangle from there on. */
void invert_triangle(job *job, clave_view a, clave_view info) {
    find_zero_pivot(job, a, info);
    if (view_is_empty(&a))
        return;
    a = a.uplo == CLAVE_LOWER ? a : clave_transposed(a);
    clave_view work = lease_block(job, &a);
    for (int64_t first = 0; first < a.cols; first += work.cols) {
        clave_view rest = triangle_of(square_of(a, first, a.cols), CLAVE_LOWER);
        rest.unit_diagonal = a.unit_diagonal;
        clave_view x = view_block(work, 0, 0, rest.rows, min64(work.cols, rest.cols));
        fill(job, IDENTITY(0), x);
        solve_left(job, rest, x);
        place(job, (pattern){COPY, a.unit_diagonal ? KEEP : COPY, KEEP, 0}, x,
              columns_of(rest, 0, x.cols), info);
    }
    return_matrix(job, work);
}

/* Solves X L = inverse(U) from right to left, and swaps X's columns. */
void invert_factored(job *job, clave_view a, clave_view pivots, clave_view info) {
    invert_triangle(job, triangle_of(a, CLAVE_UPPER), info);
    if (view_is_empty(&a))
        return;
    clave_view work = lease_block(job, &a);
    for (int64_t end = a.cols, first; end > 0; end = first) {
        first = (end - 1) / work.cols * work.cols;
        clave_view block = columns_of(a, first, end), x = columns_of(work, 0, end - first);
        place(job, (pattern){CLEAR, COPY, COPY, first}, block, x, NO_VIEW);
        subtract_product(job, columns_of(a, end, a.cols), rows_of(block, end, a.rows), x);
        solve_right(job, unit_lower(rows_of(block, first, end)), x);
        place(job, WHOLE, x, block, info);
    }
    return_matrix(job, work);
    swap_rows(
        job, &(swaps){.a = clave_transposed(a), .pivots = pivots, .backwards = true, .info = info});
}

void find_determinant(job *job, clave_view a, clave_view pivots, clave_view sign,
                      clave_view logarithm) {
    job_check(job, check_turns(job->facts, "A", a.rows));
    FOR_ELEMENTS(job, "determinant", "determinant", a.precision, sign, MATRIX_ARGS(a),
                 MATRIX_ARGS(pivots), MATRIX_ARGS(sign), MATRIX_ARGS(logarithm));
}
