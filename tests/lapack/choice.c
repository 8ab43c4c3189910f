/* Which kernels the factorizations take on devices that are not here, and what workspace. */
#include "base/precision.h"
#include "choice/paper.h"

#include <string.h>

typedef enum {
    POTRF,
    GETRF,
    GEQRF,
    POSV,
    GESV,
    GETRS,
    GETRI,
    TRTRI,
    ORGQR,
    ORMQR,
    GELS,
    LANGE,
    REFINED,
    CALLS
} call_kind;

typedef struct {
    clave_precision precision;
    int64_t rows, cols, batch;
} problem;

static clave_view view_of(problem p, clave_precision precision, int buffer, int64_t rows,
                          int64_t cols) {
    return clave_batched(
        clave_matrix(precision, paper_buffer(buffer), 0, CLAVE_COLUMN_MAJOR, rows, cols, rows),
        p.batch, rows * cols);
}

static clave_status run_with_sides(call_kind kind, problem p, int64_t sides) {
    const clave_call *call = &(clave_call){0};
    int64_t k = min64(p.rows, p.cols);
    clave_view a = view_of(p, p.precision, 0, p.rows, p.cols),
               tau = view_of(p, p.precision, 1, k, 1);
    clave_view pivots = view_of(p, CLAVE_INT32, 1, k, 1), info = view_of(p, CLAVE_INT32, 2, 1, 1);
    clave_view b = view_of(p, p.precision, 3, max64(p.rows, p.cols), sides), x = b;
    clave_view positive = clave_structured(a, CLAVE_HERMITIAN, CLAVE_LOWER);
    x.buffer = paper_buffer(4);
    switch (kind) {
    case POTRF: return clave_potrf(call, positive, info);
    case GETRF: return clave_getrf(call, a, pivots, info);
    case GEQRF: return clave_geqrf(call, a, tau);
    case POSV: return clave_posv(call, positive, b, info);
    case GESV: return clave_gesv(call, a, pivots, b, info);
    case GETRS: return clave_getrs(call, CLAVE_TRANSPOSE, a, pivots, b);
    case GETRI: return clave_getri(call, a, pivots, info);
    case TRTRI: return clave_trtri(call, clave_structured(a, CLAVE_TRIANGULAR, CLAVE_UPPER), info);
    case ORGQR: return clave_orgqr(call, a, tau);
    case ORMQR: return clave_ormqr(call, CLAVE_LEFT, CLAVE_TRANSPOSE, a, tau, b);
    case GELS: return clave_gels(call, a, b, info);
    case LANGE:
        return clave_lange(call, CLAVE_NORM_ONE, a,
                           view_of(p, real_precision(p.precision), 1, 1, 1));
    default: return clave_posv_refined(call, positive, b, x, (clave_view){0}, info);
    }
}

static clave_status run(call_kind kind, problem p) {
    return run_with_sides(kind, p, ceil_div(min64(p.rows, p.cols), 16));
}

static bool takes(call_kind kind, problem p) {
    bool any_shape = kind == GETRF || kind == GEQRF || kind == GELS || kind == LANGE;
    bool tall = kind == ORGQR || kind == ORMQR;
    return (any_shape || (tall ? p.rows >= p.cols : p.rows == p.cols)) &&
           (kind != REFINED || is_double(p.precision));
}

static void assert_ran(const char *kernel) {
    if (!strstr(paper.record, kernel))
        fail_msg("no launch of \"%s\" in:\n%.2000s", kernel, paper.record);
}

#define SHARED(kind) kind "_sweep sweep_kernel " kind "_tile:"
#define SWEEPS(kind) kind "_sweep sweep_kernel:"

static void each_device_takes_its_kernels(void **state) {
    (void)state;
    static const struct {
        paper_model model;
        call_kind kind;
        problem problem;
        const char *kernel;
        int64_t launches; /* or 0 */
    } cases[] = {
        {TWO_CORES, POTRF, {'d', 100, 100, 1}, "cholesky_cpu", 1},
        {TWO_CORES, POTRF, {'s', 371, 371, 1}, "cholesky_slab look_ahead:", 6},
        {MANY_CORES, POTRF, {'d', 300, 300, 1000}, "cholesky_cpu", 1},
        {MANY_CORES, GETRF, {'d', 4096, 4096, 1}, "lu_slab look_ahead:", 65},
        {TWO_CORES, GEQRF, {'d', 200, 200, 1}, "qr_cpu", 1},
        {TWO_CORES, GEQRF, {'s', 290, 410, 1}, "qr_slab look_ahead:", 6},
        {MANY_CORES, GEQRF, {'s', 660, 130, 4}, "qr_slab look_ahead:", 20},
        {TWO_CORES, GETRF, {'s', 20, 20, 1000}, "lu_cpu", 1},
        {MANY_CORES, GEQRF, {'z', 4000, 32, 1}, "qr_cpu", 0},
        {HOPPER, POTRF, {'d', 512, 512, 1}, "WARPS=1", 8},
        {HOPPER, POTRF, {'d', 128, 128, 2000}, "cholesky_tile:", 1},
        {HOPPER, GETRF, {'d', 8, 8, 100000}, "team lu_tile: TEAM_ROWS=8", 1},
        {HOPPER, GETRF, {'d', 128, 128, 2000}, "team lu_tile:", 1},
        {HOPPER, GETRF, {'d', 16384, 128, 1}, SHARED("lu"), 2},
        {HOPPER, GEQRF, {'s', 32, 32, 20000}, "team qr_tile:", 1},
        {HOPPER, GEQRF, {'z', 4096, 4096, 1}, SHARED("qr"), 0},
        {HOPPER, GEQRF, {'d', 500000, 128, 1}, SWEEPS("qr"), 0},
        {AMPERE_CONSUMER, GETRF, {'s', 4096, 4096, 1}, SHARED("lu"), 0},
        {TURING, GETRF, {'s', 40000, 32, 1}, SWEEPS("lu"), 33},
        {PLAIN_GPU, POTRF, {'s', 8192, 8192, 1}, "WARPS=0", 0},
        {PLAIN_GPU, GETRF, {'s', 2000, 32, 1}, "lu_blocks:", 1},
        {PLAIN_GPU, GEQRF, {'d', 1000, 16, 1}, SWEEPS("qr"), 1},
        {PLAIN_GPU, GEQRF, {'s', 64, 64, 1000}, "team qr_tile:", 1},
        {SMALL_GPU, GETRF, {'c', 32, 32, 1000}, "team lu_tile:", 1},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        take_paper(cases[i].model);
        assert_ok(run(cases[i].kind, cases[i].problem));
        assert_ran(cases[i].kernel);
        if (cases[i].launches)
            assert_int_equal(paper.launches, cases[i].launches);
    }
}

/* Their launches have a group for each compute unit at most. */
static void groups_wait_for_each_other_only_on_the_nvidia_path(void **state) {
    (void)state;
    for (paper_model model = 0; model < PAPER_MODELS; model++) {
        take_paper(model);
        assert_ok(run(GETRF, (problem){'d', 2048, 32, 50}));
        const device_facts *facts = &paper.state.facts;
        const char *line = strstr(paper.record, " mail ");
        assert_int_equal(line != NULL, facts->path == PATH_NVIDIA && facts->capability >= 80);
        for (; line; line = strstr(line + 1, " mail ")) {
            const char *groups = strstr(line, "x1x1");
            while (groups[-1] != ' ')
                groups--;
            assert_in_range(strtol(groups, NULL, 10), 1, facts->compute_units);
        }
    }
}

static void refused_kernels_have_twins(void **state) {
    (void)state;
    take_paper(HOPPER);
    paper.refused = "mail";
    assert_ok(run(GEQRF, (problem){'d', 4096, 16, 1}));
    assert_ran(SWEEPS("qr"));
    take_paper(TWO_CORES);
    paper.refused = "strips";
    assert_ok(run(POTRF, (problem){'d', 40, 40, 1}));
    assert_ran("cholesky_tile:");
}

/* paper.c fails any launch past the limit. */
static void kernels_shrink_to_any_group(void **state) {
    (void)state;
    for (paper_model model = 0; model < PAPER_MODELS; model++)
        for (int64_t group = 1; group <= 128; group *= 2)
            for (call_kind kind = 0; kind <= LANGE; kind++) {
                take_paper(model);
                paper.kernel_group = min64(group, paper.kernel_group);
                assert_ok(run(kind, (problem){'z', 150, 150, 1}));
                assert_ok(run(kind, (problem){'s', 12, 12, 1000}));
            }
}

static void workspace_stays_within_the_matrix(void **state) {
    (void)state;
    static const problem problems[] = {
        {'d', 2900, 2900, 1},  {'s', 4096, 4096, 1}, {'c', 6000, 6000, 1}, {'d', 500000, 128, 1},
        {'s', 128, 500000, 1}, {'d', 3000000, 4, 1}, {'d', 8, 8, 200000},  {'s', 300, 300, 200},
        {'d', 130, 130, 1000}, {'d', 8, 9, 200000},  {'d', 3000, 3000, 1}, {'z', 100, 100, 1},
        {'s', 9000, 2000, 1}};
    static const paper_model models[] = {TWO_CORES, PLAIN_GPU, HOPPER};
    for (size_t i = 0; i < COUNT(problems) * COUNT(models); i++)
        for (call_kind kind = 0; kind < CALLS; kind++) {
            problem p = problems[i / COUNT(models)];
            if (!takes(kind, p))
                continue;
            take_paper(models[i % COUNT(models)]);
            int64_t allowed = max64(p.rows * p.cols * p.batch * type_bytes(p.precision), 64 << 20);
            int64_t k = min64(p.rows, p.cols), column = max64(p.rows, p.cols) * p.batch;
            const int64_t sides[] = {ceil_div(k, 16), k, allowed / column};
            for (size_t s = 0; s < COUNT(sides); s++) {
                assert_ok(run_with_sides(kind, p, sides[s]));
                if (paper.peak_bytes > (size_t)allowed)
                    fail_msg("call %d takes %zu bytes in case %zu, with %ld sides", kind,
                             paper.peak_bytes, i, (long)sides[s]);
            }
        }
}

static void any_step_may_fail(void **state) {
    (void)state;
    static const paper_model models[] = {TWO_CORES, PLAIN_GPU, HOPPER};
    for (size_t i = 0; i < COUNT(models); i++)
        for (call_kind kind = 0; kind < CALLS; kind++) {
            problem p = {'d', 300, 300, 1};
            take_paper(models[i]);
            assert_ok(run(kind, p));
            for (int64_t steps = paper.steps, step = 1; step <= steps; step += 1 + step / 50) {
                paper.fail_at = (int)step;
                assert_int_equal(run(kind, p), CLAVE_NO_MEMORY);
            }
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_device_takes_its_kernels),
        cmocka_unit_test(groups_wait_for_each_other_only_on_the_nvidia_path),
        cmocka_unit_test(refused_kernels_have_twins),
        cmocka_unit_test(kernels_shrink_to_any_group),
        cmocka_unit_test(workspace_stays_within_the_matrix),
        cmocka_unit_test(any_step_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
