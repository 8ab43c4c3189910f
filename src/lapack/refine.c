/* Solving in single precision and refining in double, by the rules of LAPACK's dsgesv. The host
 * never learns how it goes: it enqueues every step that may be needed, and the fallback too, behind
 * gates that the device shuts. */
#include "lapack/elements.h"
#include "lapack/norm.h"
#include "lapack/solvers.h"

#include <math.h>

enum {
    MOST_STEPS = 30,
    LEAST_ROWS = 8, /* a smaller matrix is factored in double sooner than it is refined */
    NEEDLESS = -1
};

/* refine.cl explains the states. */
typedef struct {
    job *job;
    const refinement *asked;
    clave_view factors, correction; /* in single precision */
    clave_view residual, a_norm, x_maxima, residual_maxima;
    clave_view states, goes_on, falls_back;
} refining;

static void narrow(const refining *r, clave_view x, clave_view z) {
    cl_int triangle = x.structure == CLAVE_GENERAL ? 0 : x.uplo == CLAVE_LOWER ? 1 : -1;
    FOR_ELEMENTS(r->job, "refine", "narrow", x.precision, x, MATRIX_ARGS(x), MATRIX_ARGS(z),
                 ARG(triangle), MATRIX_ARGS(r->states));
}

/* GEMM would expand all of a Hermitian A in workspace, so that is cut into blocks. */
static void subtract_by_blocks(job *job, clave_view a, int64_t most, clave_view x, clave_view c) {
    if (a.structure == CLAVE_GENERAL || a.rows <= most || x.cols == 1) {
        subtract_product(job, a, x, c);
        return;
    }
    int64_t n = a.rows, half = n / 2;
    clave_view below = view_block(a.uplo == CLAVE_LOWER ? a : adjoint(a), half, 0, n - half, half);
    subtract_product(job, below, rows_of(x, 0, half), rows_of(c, half, n));
    subtract_product(job, adjoint(below), rows_of(x, half, n), rows_of(c, 0, half));
    for (int64_t first = 0, end = half; first < n; first = end, end = n)
        subtract_by_blocks(job, clave_structured(square_of(a, first, end), a.structure, a.uplo),
                           most, rows_of(x, first, end), rows_of(c, first, end));
}

/* Of the columns from `first` on, as many as there is room for. */
static clave_view find_residual(const refining *r, int64_t first) {
    const refinement *p = r->asked;
    clave_view x = piece_of(p->x, first, r->residual.cols);
    clave_view residual = columns_of(r->residual, 0, x.cols);
    copy(r->job, piece_of(p->b, first, x.cols), residual);
    subtract_by_blocks(r->job, p->a, 2 * columns_allowed(&p->a, p->a.rows), x, residual);
    return residual;
}

/* Step 0 makes the first solution. Where all residuals fit, the last step has left them. */
static void correct(const refining *r, cl_int step, int64_t first) {
    const refinement *p = r->asked;
    clave_view x = piece_of(p->x, first, r->residual.cols);
    clave_view correction = columns_of(r->correction, 0, x.cols);
    clave_view residual = step == 0             ? piece_of(p->b, first, x.cols)
                          : x.cols == p->x.cols ? r->residual
                                                : find_residual(r, first);
    narrow(r, residual, correction);
    solve_factored(r->job, r->factors, p->pivots, correction, NO_VIEW);
    FOR_ELEMENTS(r->job, "refine", "correct", x.precision, x, MATRIX_ARGS(correction),
                 MATRIX_ARGS(x), ARG(step), MATRIX_ARGS(r->states));
}

static void judge(const refining *r, int64_t first) {
    const refinement *p = r->asked;
    clave_view residual = find_residual(r, first);
    clave_view x_maxima = columns_of(r->x_maxima, 0, residual.cols);
    clave_view residual_maxima = columns_of(r->residual_maxima, 0, residual.cols);
    find_column_maxima(r->job, piece_of(p->x, first, residual.cols), x_maxima);
    find_column_maxima(r->job, residual, residual_maxima);
    cl_double margin = sqrt((double)p->a.rows);
    FOR_ELEMENTS(r->job, "refine", "judge", p->x.precision, x_maxima, MATRIX_ARGS(x_maxima),
                 MATRIX_ARGS(residual_maxima), MATRIX_ARGS(r->a_norm), ARG(margin),
                 MATRIX_ARGS(r->states));
}

static void take_step(const refining *r, cl_int step) {
    for (int64_t first = 0; first < r->asked->x.cols; first += r->residual.cols)
        correct(r, step, first);
    for (int64_t first = 0; first < r->asked->x.cols; first += r->residual.cols)
        judge(r, first);
}

/* Sets the gates for what follows that step. */
static void decide(const refining *r, cl_int step) {
    const refinement *p = r->asked;
    cl_int is_last = step == MOST_STEPS;
    fill_integers(r->job, 0, r->goes_on);
    FOR_ELEMENTS(r->job, "refine", "decide", p->a.precision, r->states, MATRIX_ARGS(r->states),
                 MATRIX_ARGS(p->info), ARG(step), ARG(is_last), ARG(r->goes_on.buffer),
                 ARG(r->falls_back.buffer));
}

static void solve_in_double(job *job, const refinement *p) {
    factor_square(job, p->a, p->pivots, p->info);
    copy(job, p->b, p->x);
    solve_factored(job, p->a, p->pivots, p->x, NO_VIEW);
}

static refining begin(job *job, const refinement *p) {
    int64_t n = p->a.rows, cols = min64(p->b.cols, columns_allowed(&p->a, n)), batch = p->a.batch;
    clave_precision single = is_complex(p->a.precision) ? CLAVE_COMPLEX_SINGLE : CLAVE_SINGLE;
    clave_view maxima = lease_matrix(job, CLAVE_DOUBLE, 2, cols + 1, batch);
    return (refining){
        .job = job,
        .asked = p,
        .factors =
            clave_structured(lease_matrix(job, single, n, n, batch), p->a.structure, p->a.uplo),
        .correction = lease_matrix(job, single, n, cols, batch),
        .residual = lease_beside(job, &p->b, n, cols),
        .a_norm = view_block(maxima, 0, cols, 1, 1),
        .x_maxima = view_block(maxima, 0, 0, 1, cols),
        .residual_maxima = view_block(maxima, 1, 0, 1, cols),
        .states = p->iterations,
        .goes_on = lease_matrix(job, CLAVE_INT32, 1, 1, 1),
        .falls_back = lease_matrix(job, CLAVE_INT32, 1, 1, 1),
    };
}

void solve_and_refine(job *job, const refinement *asked) {
    if (view_is_empty(&asked->b)) {
        fill_integers(job, 0, asked->iterations);
        fill_integers(job, 0, asked->info);
        return;
    }
    if (asked->a.rows < LEAST_ROWS) {
        fill_integers(job, NEEDLESS, asked->iterations);
        solve_in_double(job, asked);
        return;
    }
    refining r = begin(job, asked);
    fill_integers(job, MOST_STEPS + 1, r.states);
    fill_integers(job, 0, r.falls_back);
    find_norm(job, CLAVE_NORM_INFINITY, asked->a, r.a_norm);
    narrow(&r, asked->a, r.factors);
    factor_square(job, r.factors, asked->pivots, asked->info);
    for (cl_int step = 0; step <= MOST_STEPS; step++) {
        job->gate = step ? r.goes_on.buffer : NULL;
        take_step(&r, step);
        job->gate = NULL;
        decide(&r, step);
    }
    return_matrix(job, r.factors);
    job->gate = r.falls_back.buffer;
    solve_in_double(job, asked);
    job->gate = NULL;
    FOR_ELEMENTS(job, "refine", "conclude", asked->a.precision, r.states, MATRIX_ARGS(r.states),
                 ARG(r.falls_back.buffer));
}
