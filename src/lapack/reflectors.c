/* A block of reflectors is I - V inverse(S) V', where S is the upper triangle of V' V with 1 / tau
 * on its diagonal. So applying one takes products and a solve, and panels need not build LAPACK's
 * T.
 */
#include "lapack/reflectors.h"

#include "lapack/elements.h"

/* A wider block makes better products, but its V' V is extra work. */
enum { CPU_BLOCK = 128, BLOCK = 256, MANY_COLUMNS = 8192 };

int64_t reflectors_at_once(const job *job, const clave_view *a) {
    int64_t most = job->facts->is_cpu ? CPU_BLOCK : a->cols >= MANY_COLUMNS ? 2 * BLOCK : BLOCK;
    while (most > columns_allowed(a, most))
        most /= 2;
    return most;
}

/* Turns V' V into S, or S'. */
static clave_view coupling_of(job *job, clave_view gram, clave_view tau, bool by_adjoint) {
    tau.conjugate ^= by_adjoint;
    FOR_ELEMENTS(job, "reflectors", "invert_tau", tau.precision, tau, MATRIX_ARGS(tau),
                 MATRIX_ARGS(gram));
    return triangle_of(gram, by_adjoint ? CLAVE_LOWER : CLAVE_UPPER);
}

/* W is V' C. */
static void finish_reflecting(job *job, clave_view v, clave_view coupling, clave_view w,
                              clave_view c) {
    solve_left(job, coupling, w);
    subtract_product(job, v, w, c);
}

/* W has room for some of C's columns. */
static void reflect_in_pieces(job *job, clave_view v, clave_view coupling, clave_view w,
                              clave_view c) {
    for (int64_t first = 0; first < c.cols; first += w.cols) {
        clave_view piece = piece_of(c, first, w.cols);
        multiply(job, 1, adjoint(v), piece, 0, columns_of(w, 0, piece.cols));
        finish_reflecting(job, v, coupling, columns_of(w, 0, piece.cols), piece);
    }
}

/* R makes way for V's ones and zeros meanwhile, so V needs no copy, and one product gives both V' V
 * and V' C. */
static void reflect_members(job *job, clave_view a, clave_view tau) {
    int64_t k = tau.rows, cols = min64(a.cols, k + columns_allowed(&a, k));
    clave_view work = lease_beside(job, &a, k, cols + k), products = columns_of(work, 0, cols);
    clave_view r = columns_of(work, cols, cols + k), w = columns_of(work, k, cols);
    clave_view v = columns_of(a, 0, k), corner = rows_of(v, 0, k);

    FOR_ELEMENTS(job, "reflectors", "set_r_aside", a.precision, corner, MATRIX_ARGS(corner),
                 MATRIX_ARGS(r));
    multiply(job, 1, adjoint(v), columns_of(a, 0, cols), 0, products);
    clave_view coupling = coupling_of(job, columns_of(work, 0, k), tau, true);
    finish_reflecting(job, v, coupling, w, columns_of(a, k, cols));
    reflect_in_pieces(job, v, coupling, w, columns_of(a, cols, a.cols));
    place(job, (pattern){KEEP, COPY, COPY, 0}, r, corner, NO_VIEW);
    return_matrix(job, work);
}

void reflect_beside(job *job, clave_view a, clave_view tau) {
    int64_t at_once =
        max64(share_of_workspace(&a) / (tau.rows * tau.rows * element_bytes(a.precision)), 1);
    for (int64_t first = 0; tau.rows < a.cols && first < a.batch; first += at_once) {
        int64_t count = min64(at_once, a.batch - first);
        reflect_members(job, view_members(a, first, count), view_members(tau, first, count));
    }
}

/* The blocks of Q go from the last to the first, and those of Q' the other way. Where `forms`, C is
 * A: a block's columns become the identity's once it is copied, and those to its left wait. */
static void apply_blocks(job *job, clave_view a, clave_view tau, bool by_adjoint, clave_view c,
                         bool forms) {
    int64_t width = min64(reflectors_at_once(job, &a), columns_allowed(&a, a.rows));
    width = min64(width, tau.rows);
    if (width == 0 || view_is_empty(&c))
        return;
    clave_view vectors = lease_beside(job, &a, a.rows, width);
    clave_view work =
        lease_beside(job, &a, width, width + min64(c.cols, columns_allowed(&a, width)));
    for (int64_t i = 0, blocks = ceil_div(tau.rows, width); i < blocks; i++) {
        int64_t first = (by_adjoint ? i : blocks - 1 - i) * width;
        int64_t k = min64(width, tau.rows - first);
        clave_view v = view_block(vectors, 0, 0, a.rows - first, k), gram = square_of(work, 0, k);
        place(job, (pattern){COPY, SET_ONE, CLEAR, 0}, view_block(a, first, first, v.rows, k), v,
              NO_VIEW);
        if (forms)
            fill(job, IDENTITY(first), columns_of(c, first, first + k));
        multiply(job, 1, adjoint(v), v, 0, gram);
        reflect_in_pieces(job, v,
                          coupling_of(job, gram, rows_of(tau, first, first + k), by_adjoint),
                          view_block(work, 0, width, k, work.cols - width),
                          rows_of(columns_of(c, forms ? first : 0, c.cols), first, c.rows));
    }
    return_matrix(job, work);
    return_matrix(job, vectors);
}

void multiply_by_q(job *job, clave_view a, clave_view tau, bool by_adjoint, clave_view c) {
    if (!view_is_empty(&a))
        apply_blocks(job, a, tau, by_adjoint, c, false);
}

void form_q(job *job, clave_view a, clave_view tau) {
    if (view_is_empty(&a))
        return;
    fill(job, IDENTITY(tau.rows), columns_of(a, tau.rows, a.cols));
    apply_blocks(job, a, tau, false, a, true);
}
