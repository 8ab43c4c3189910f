/* The rare operands, devices and failures that turn a product away from its usual kernel. */
#include "blas/gemm/dots.h"
#include "choice/expect.h"

enum { N = 4096 };

static clave_view matrix(clave_precision p, int number, int64_t rows, int64_t cols) {
    return strided(p, number, rows, cols, 1, rows);
}

/* `types` are A's, B's and D's. A lies along k. */
static clave_matmul_problem problem_of(const char *types, int64_t m, int64_t n, int64_t k) {
    return clave_matmul_of(clave_transposed(matrix((clave_precision)types[0], 0, k, m)),
                           matrix((clave_precision)types[1], 1, k, n),
                           matrix((clave_precision)types[2], 2, m, n));
}

static void expect_matmul(clave_math math, clave_matmul_problem p, const char *pattern,
                          int64_t launches) {
    assert_ok(clave_matmul(&(clave_call){.math = math}, &p));
    expect_record(pattern, launches);
}

static void scales_are_built_in_only_where_given(void **state) {
    (void)state;
    take_paper(HOPPER);
    for (int given = 0; given < 4; given++) {
        clave_matmul_problem p = problem_of("oos", N, N, 512);
        p.d = clave_transposed(p.d);
        p.device_alpha = matrix('s', 3, 1, 1);
        if (given & 1)
            p.row_scales = matrix('s', 3, N, 1);
        if (given & 2)
            p.col_scales = matrix('s', 3, 1, N);
        expect_matmul(CLAVE_MATH_IEEE, p, given ? "* SCALES=1 *" : "* SCALES=0 *", 1);
    }
    take_paper(TWO_CORES);
    clave_matmul_problem empty = problem_of("ccc", 8, 8, 0);
    empty.bias = matrix('c', 3, 8, 1);
    expect_matmul(CLAVE_MATH_IEEE, empty, "* FUSED=1 SCALES=0 *", 1);
}

static void gemv_takes_only_one_type_of_blas(void **state) {
    (void)state;
    take_paper(HOPPER);
    expect_matmul(CLAVE_MATH_IEEE, problem_of("sss", N, 1, N), "*gemv_group:*", 1);
    const char *const others[] = {"hss", "shs", "bbb"};
    for (size_t i = 0; i < COUNT(others); i++)
        expect_matmul(CLAVE_MATH_IEEE, problem_of(others[i], 65536, 1, 64), "*gemm_tile*", 1);
}

static void dots_take_only_plain_real_operands(void **state) {
    (void)state;
    take_paper(TWO_CORES);
    expect_matmul(CLAVE_MATH_IEEE, problem_of("sss", N, 4, N), "*gemm_cpu_dots:* WIDE=3 *", 1);
    expect_matmul(CLAVE_MATH_IEEE, problem_of("hss", N, 4, N), "*gemm_cpu:*", 1);
    expect_matmul(CLAVE_MATH_IEEE, problem_of("ooi", N, 4, N), "*gemm_cpu:*", 1);
    clave_view wide = strided('s', 0, N, N, N, 1), thin = matrix('s', 1, N, 4);
    expect_product(CLAVE_MATH_IEEE, wide, strided('s', 1, N, 4, 2, 0), "*gemm_cpu:*", 1);
    gemm_product trapezoid = {.a = wide, .b = clave_transposed(thin)};
    gemm_readings readings;
    assert_true(gemm_dots_read(&paper.state.facts, &trapezoid, &readings));
    trapezoid.b.structure = CLAVE_TRIANGULAR;
    assert_false(gemm_dots_read(&paper.state.facts, &trapezoid, &readings));
    paper.refused = "gemm_cpu_dots";
    expect_product(CLAVE_MATH_IEEE, wide, thin, "*gemm_cpu:*", 1);
    paper.refused = NULL;
    paper.state.tuning.on_trial = true;
    expect_product(CLAVE_MATH_IEEE, wide, thin, "*gemm_cpu:*", 1);
}

static void cpus_conjugate_without_a_launch_to_copy(void **state) {
    (void)state;
    take_paper(TWO_CORES);
    for (const char *p = "scz"; *p; p++) {
        clave_view wide = clave_conjugated(matrix((clave_precision)*p, 0, N, N));
        clave_view few = matrix(wide.precision, 1, N, 4), more = matrix(wide.precision, 1, N, 32);
        expect_product(CLAVE_MATH_IEEE, wide, few, "*gemm_cpu:*", 1);
        expect_product(CLAVE_MATH_IEEE, clave_transposed(wide), more, "*gemm_cpu:*", 1);
        expect_product(CLAVE_MATH_IEEE, clave_transposed(more), wide, "*gemm_cpu:*", 1);
    }
}

static void neon_has_its_own_blocks_until_tuned(void **state) {
    (void)state;
    take_paper(TWO_CORES);
    paper.state.facts.has_neon = true;
    paper.state.facts.vector_bytes = 16;
    expect(GEMM('s', 500, 500, 100, ANY), "*gemm_cpu:* LANES=4 COLS=10 *", 1);
    expect(GEMM('s', N, 4, N, .transa = CLAVE_TRANSPOSE), "*gemm_cpu_dots:* WIDE=4 *", 1);
    tune_as(1, "gemm_cpu s cols=8 rows=64 depth=128 width=512");
    expect(GEMM('s', 500, 500, 100, ANY), "*gemm_cpu:* LANES=4 COLS=8 *", 1);
}

static void planes_need_a_plain_single_result(void **state) {
    (void)state;
    take_paper(HOPPER);
    expect_matmul(CLAVE_MATH_SPLIT, problem_of("ssh", N, N, N), "*gemm_async:*", 1);
    clave_matmul_problem fused = problem_of("sss", N, N, N);
    fused.activation = CLAVE_RELU;
    expect_matmul(CLAVE_MATH_SPLIT, fused, "*gemm_async:*", 1);
}

static void a_refused_launch_ends_its_series(void **state) {
    (void)state;
    take_paper(HOPPER);
    paper.unlaunched = "gemm_wgmma"; /* after the first piece's two copies */
    expect_with(CLAVE_MATH_SPLIT, GEMM('s', N, N, 8192, ANY), "*IN_PLANES=1*gemm_async:*", 3);
    paper.unlaunched = "gemm_async";
    expect(GEMM('d', 64, 64, 65536, ANY), "*gemm_staged:*gemm_sum:*", 2);
    expect(BATCH(CLAVE_GEMM, 'd', .m = 64, .n = 64, .k = 64, .batch = 65536), "*gemm_staged:*", 2);
}

static void a_wrong_known_answer_means_multiply_adds(void **state) {
    (void)state;
    take_paper(MI250);
    expect(GEMM('h', N, N, N, ANY), "* STEP_BYTES=*", 1);
    paper.proofs_fail = true;
    expect(GEMM('h', N, N, N, ANY), "*gemm_fma gemm_staged:*", 1);
}

static void only_leaves_one_kernel(void **state) {
    (void)state;
    take_paper(HOPPER);
    tune_as(2, "only async_mma");
    expect(GEMM('h', N, N, N, ANY), "*gemm_async:*", 1);
    expect(GEMM('h', 8, 8, 8, ANY), "*gemm_async:*", 1);
    expect(GEMM('h', 65536, 1, 64, ANY), "*gemm_async:*", 1);
    expect(GEMM('s', 512, 512, 512, ANY), "*gemm_fma gemm_deliver gemm_async:*", 1);
    clave_view repeated = strided('h', 0, N, N, 2, 2);
    assert_int_equal(
        clave_gemm(&(clave_call){0}, one, repeated, repeated, one, matrix('h', 2, N, N)),
        CLAVE_UNSUPPORTED);
    take_paper(TWO_CORES);
    tune_as(2, "only staged_fma");
    expect(GEMM('s', N, 4, 64, .transa = CLAVE_TRANSPOSE), "*gemm_staged:*", 1);
}

static void devices_that_fit_few_tiles(void **state) {
    (void)state;
    take_paper(TWO_CORES);
    paper.state.facts.max_turns = 65535;
    expect(GEMM('s', 500, 500, 16, ANY), "*gemm_staged:*", 1);

    take_paper(AMPERE);
    paper.state.facts.local_bytes = paper.state.facts.static_local_bytes = 1 << 10;
    expect(BATCH(CLAVE_GEMM, 'd', .m = 16, .n = 16, .k = 16, .batch = 9999), "*gemm_direct:*", 1);

    take_paper(AMPERE); /* sums pass through in no fewer columns than a warp holds */
    tune_as(2, "tile staged_mma h 256 32 16 64 16 1 1 32 200 0\nonly staged_mma");
    expect(GEMM('h', N, N, 64, .transb = CLAVE_TRANSPOSE), "*gemm_staged:* ROUNDS=2 *", 1);

    take_paper(PLAIN_GPU); /* only a small tile takes every layout in one program */
    paper.state.tuning.profile.tiles[profile_index(CLAVE_SINGLE)].count = 1;
    expect(GEMM('s', 64, 64, 64, ANY), "*gemm_staged:* A_ALONG_K=0 *", 1);

    take_paper(HOPPER); /* no tuning entry sets a tensor tile, so none is on trial */
    paper.state.tuning.on_trial = true;
    tune_as(2, "only tensor_wgmma");
    expect(GEMM('h', N, 32, N, .transa = CLAVE_TRANSPOSE), "*gemm_wgmma:* TILE_M=32 *", 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scales_are_built_in_only_where_given),
        cmocka_unit_test(gemv_takes_only_one_type_of_blas),
        cmocka_unit_test(dots_take_only_plain_real_operands),
        cmocka_unit_test(cpus_conjugate_without_a_launch_to_copy),
        cmocka_unit_test(neon_has_its_own_blocks_until_tuned),
        cmocka_unit_test(planes_need_a_plain_single_result),
        cmocka_unit_test(a_refused_launch_ends_its_series),
        cmocka_unit_test(a_wrong_known_answer_means_multiply_adds),
        cmocka_unit_test(only_leaves_one_kernel),
        cmocka_unit_test(devices_that_fit_few_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
