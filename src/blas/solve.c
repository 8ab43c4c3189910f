/* trsm and trsv halve A until a substitution kernel can take the block: solve, multiply, solve.
 * Nothing is inverted but single diagonal elements, so both are backward stable. */
#include "blas/check.h"
#include "blas/gemm.h"
#include "blas/gemv.h"
#include "blas/map.h"
#include "blas/scalar.h"
#include "blas/substitute.h"
#include "blas/trace.h"
#include "blas/view.h"

static clave_view diagonal_block(const clave_view *a, int64_t start, int64_t size) {
    clave_view block = view_block(*a, start, start, size, size);
    block.structure = a->structure;
    block.unit_diagonal = a->unit_diagonal;
    return block;
}

static void solve_by_halves(job *job, const substitution *method, clave_scalar alpha, clave_view a,
                            clave_view b) {
    if (a.rows <= method->block_rows || a.storage != CLAVE_DENSE) {
        substitute(job, method, alpha, &a, &b);
        return;
    }
    /* Cutting at a round distance from the top keeps the blocks as aligned as A and B are. */
    int64_t unit = min64(method->block_rows, 256);
    int64_t cut = ceil_div(a.rows, 2 * unit) * unit;
    bool lower = a.uplo == CLAVE_LOWER;
    int64_t first = lower ? 0 : cut;
    int64_t second = lower ? cut : 0;
    int64_t first_rows = lower ? cut : a.rows - cut;
    int64_t second_rows = a.rows - first_rows;
    clave_view known = view_block(b, first, 0, first_rows, b.cols);
    clave_view rest = view_block(b, second, 0, second_rows, b.cols);
    clave_view coupling = view_block(a, second, first, second_rows, first_rows);

    solve_by_halves(job, method, alpha, diagonal_block(&a, first, first_rows), known);
    if (b.cols == 1)
        gemv_run(job, SCALAR(-1), coupling, known, alpha, rest);
    else
        gemm_run(job, &(gemm_problem){SCALAR(-1), alpha, coupling, known, rest, NULL});
    solve_by_halves(job, method, SCALAR(1), diagonal_block(&a, second, second_rows), rest);
}

static void solve(job *job, clave_scalar alpha, clave_view a, clave_view b) {
    if (view_is_empty(&b))
        return;
    if (scalar_is(b.precision, alpha, 0)) {
        map_scale(job, alpha, b, b);
        return;
    }
    substitution method = substitution_for(job, &a, &b);
    solve_by_halves(job, &method, alpha, a, b);
}

clave_status clave_trsm(const clave_call *call, clave_scalar alpha, clave_view a, clave_view b) {
    job job;
    if (job_begin(&job, call) &&
        check_operand(&job, "A", &a, square(a.precision, a.rows), MAY_BE_TRIANGULAR) &&
        check_operand(&job, "B", &b, single_matrix(a.precision, a.rows, b.cols), OUTPUT))
        solve(&job, alpha, a, b);
    return END_TRACED(&job, CLAVE_TRSM, .views = {&a, &b}, .alpha = alpha);
}

clave_status clave_trsv(const clave_call *call, clave_view a, clave_view x) {
    job job;
    if (job_begin(&job, call) &&
        check_operand(&job, "A", &a, square(a.precision, a.rows),
                      MAY_BE_TRIANGULAR | ANY_STORAGE) &&
        check_operand(&job, "x", &x, column(a.precision, a.rows), OUTPUT))
        solve(&job, SCALAR(1), a, x);
    return END_TRACED(&job, CLAVE_TRSV, .views = {&a, &x});
}
