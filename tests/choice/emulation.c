/* Where products of doubles are emulated, on which kernels, and in how much workspace. */
#include "choice/expect.h"
#include "support/random.h"

#include <clave.h>
#include <fnmatch.h>
#include <math.h>
#include <stdio.h>

static void multiply(clave_math math, clave_precision p, int64_t m, int64_t n, int64_t k) {
    clave_blas_args args = {CLAVE_GEMM, p, .m = m, .n = n, .k = k, .alpha = {1, 0}};
    assert_ok(run_on_paper(args, math));
}

static bool has(const char *pattern) {
    return fnmatch(pattern, paper.record, 0) == 0;
}

static void auto_follows_the_profile(void **state) {
    (void)state;
    const struct {
        paper_model model;
        clave_precision precision;
        int64_t side, k;
        const char *kernel; /* of the residues, or NULL for the native product */
        bool measures;
    } cases[] = {
        {HOPPER, 'd', 16384, 16384, "gemm_wgmma", false},
        {HOPPER, 'z', 8192, 8192, "gemm_wgmma", false},
        {HOPPER, 'd', 2048, 2048, NULL, false},
        {HOPPER, 'd', 16384, 256, NULL, false},
        {ADA, 'd', 2048, 2048, "gemm_mma gemm_deliver gemm_async", true},
        {ADA, 'd', 64, 64, NULL, false},
        {TURING, 'z', 2048, 2048, "gemm_mma gemm_deliver gemm_staged", true},
        {MI250, 'd', 8192, 8192, NULL, false},
        {PLAIN_GPU, 'd', 4096, 4096, NULL, false},
        {MANY_CORES, 'd', 4096, 4096, NULL, false},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        take_paper(cases[i].model);
        paper.state.facts.memory_bytes = (cases[i].model == HOPPER ? 80 : 8) * (INT64_C(1) << 30);
        multiply(CLAVE_MATH_AUTO, cases[i].precision, cases[i].side, cases[i].side, cases[i].k);
        char pattern[128];
        snprintf(pattern, sizeof pattern, "*%s: A_TYPE=111 *RESIDUES=1*",
                 cases[i].kernel ? cases[i].kernel : "");
        if (has(pattern) != (cases[i].kernel != NULL) || has("*A_TYPE=98*") != cases[i].measures ||
            (!cases[i].kernel && has("*emulation_*")))
            fail_msg("case %zu:\n%.900s", i, paper.record);
    }
}

static void long_products_are_measured_only_where_that_is_cheap(void **state) {
    (void)state;
    take_paper(HOPPER);
    paper.state.facts.memory_bytes = INT64_C(80) << 30;
    for (const char *p = "dz"; *p; p++)
        for (int64_t side = 1024; side <= 8192; side *= 8) {
            multiply(CLAVE_MATH_EMULATED, (clave_precision)*p, side, side, side);
            assert_int_equal(has("*A_TYPE=98*"), *p == 'z' || side == 1024);
        }
}

static void auto_splits_only_into_planes(void **state) {
    (void)state;
    take_paper(HOPPER);
    multiply(CLAVE_MATH_AUTO, 's', 4096, 4096, 4096);
    assert_true(has("*gemm_wgmma*"));
    multiply(CLAVE_MATH_EMULATED, 's', 4096, 4096, 4096);
    assert_true(has("*gemm_fma*"));
    take_paper(AMPERE);
    multiply(CLAVE_MATH_AUTO, 's', 4096, 4096, 4096);
    assert_true(has("*gemm_fma*"));
}

static void ieee_stays_native(void **state) {
    (void)state;
    take_paper(ADA);
    for (int math = CLAVE_MATH_IEEE; math <= CLAVE_MATH_SPLIT; math++) {
        multiply((clave_math)math, 'd', 4096, 4096, 4096);
        assert_false(has("*emulation_*"));
    }
}

/* Beside the planes, a CPU's cores pack theirs, and each line has a scale. */
static void workspace_stays_within_a_tenth_of_memory(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (paper_model model = 0; model < PAPER_MODELS; model++)
        for (int round = 0; round < 6; round++) {
            take_paper(model);
            paper.state.facts.memory_bytes = INT64_C(1) << random_between(&seed, 30, 36);
            int64_t sizes[3];
            for (int i = 0; i < 3; i++)
                sizes[i] = (int64_t)exp2(10 + 5 * random_real(&seed));
            multiply(CLAVE_MATH_IEEE, round % 2 ? 'z' : 'd', sizes[0], sizes[1], sizes[2]);
            int64_t native = (int64_t)paper.peak_bytes + (64 << 20);
            multiply(CLAVE_MATH_EMULATED, round % 2 ? 'z' : 'd', sizes[0], sizes[1], sizes[2]);
            assert_true(has("*emulation_guard*"));
            assert_in_range(paper.peak_bytes, 1, paper.state.facts.memory_bytes / 10 + native);
        }
}

static void blocks_spare_the_planes_a_second_making(void **state) {
    (void)state;
    take_paper(HOPPER);
    paper.state.facts.memory_bytes = INT64_C(80) << 30;
    multiply(CLAVE_MATH_AUTO, 'd', 16384, 16384, 16384);
    enum { OF_GUARD = 7, OF_A = 1, OF_A_BLOCK = 3, NATIVE = 1 };
    assert_int_equal(paper.launches, OF_GUARD + OF_A + 4 * OF_A_BLOCK + NATIVE);
}

static void triangles_are_cut_into_squares(void **state) {
    (void)state;
    take_paper(HOPPER);
    for (int64_t bytes = INT64_C(1) << 30; bytes <= INT64_C(1) << 33; bytes *= 2) {
        paper.state.facts.memory_bytes = bytes;
        assert_ok(run_on_paper(CALL(CLAVE_SYRK, 'd', .n = 4096, .k = 256, .alpha = one),
                               CLAVE_MATH_EMULATED));
        assert_true(has("*emulation_rebuild*"));
        assert_in_range(paper.peak_bytes, 1, bytes / 10);
    }
}

static void the_host_leaves_these_native(void **state) {
    (void)state;
    static const clave_batch_item item = {.alpha = {1, 0}};
    const clave_blas_args native[] = {
        GEMM('d', 512, 512, 31, ANY), GEMM('d', 64, 64, (1 << 22) + 1, ANY),
        CALL(CLAVE_GEMM_BATCHED, 'd', .m = 512, .n = 512, .k = 512, .batch = 1, .items = &item),
        CALL(CLAVE_GEMM_STRIDED_BATCHED, 'd', .m = 64, .n = 64, .k = 64, .batch = 2)};
    take_paper(ADA);
    for (size_t i = 0; i < COUNT(native); i++) {
        clave_blas_args args = native[i];
        args.alpha = one;
        assert_ok(run_on_paper(args, CLAVE_MATH_EMULATED));
        assert_false(has("*emulation_*"));
    }
    enum { N = 512 };
    clave_view x[3];
    for (int i = 0; i < 3; i++)
        x[i] = clave_batched(strided('d', i, N, N, 1, N), 2, (int64_t)N * N);
    clave_matmul_problem p = clave_matmul_of(x[0], x[1], x[2]);
    const clave_call call = {.math = CLAVE_MATH_EMULATED};
    assert_ok(clave_gemm(&call, one, x[0], x[1], one, x[2]));
    assert_true(has("*emulation_*"));
    p.activation = CLAVE_RELU;
    assert_ok(clave_matmul(&call, &p));
    assert_false(has("*emulation_*"));

    clave_view repeated = strided('d', 0, 4096, 4096, 2, 2);
    take_paper(HOPPER);
    tune_as(2, "only async_mma"); /* which cannot read that, so nothing says what would pay */
    assert_int_equal(clave_gemm(&(clave_call){.math = CLAVE_MATH_AUTO}, one, repeated, repeated,
                                one, strided('d', 2, 4096, 4096, 1, 4096)),
                     CLAVE_UNSUPPORTED);

    take_paper(ADA);
    paper.state.facts.memory_bytes = 1 << 20;
    for (int math = CLAVE_MATH_EMULATED; math <= CLAVE_MATH_AUTO; math++) {
        multiply((clave_math)math, 'd', 4096, 4096, 4096);
        assert_false(has("*emulation_*"));
    }
}

static void a_refused_program_means_native(void **state) {
    (void)state;
    const char *const files[] = {"emulation_guard", "emulation_planes", "emulation_rebuild"};
    for (size_t i = 0; i < COUNT(files); i++) {
        take_paper(HOPPER);
        paper.refused = files[i];
        multiply(CLAVE_MATH_EMULATED, 'd', 512, 512, 512);
        assert_true(has("*A_TYPE=100 *"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_follows_the_profile),
        cmocka_unit_test(long_products_are_measured_only_where_that_is_cheap),
        cmocka_unit_test(auto_splits_only_into_planes),
        cmocka_unit_test(ieee_stays_native),
        cmocka_unit_test(workspace_stays_within_a_tenth_of_memory),
        cmocka_unit_test(blocks_spare_the_planes_a_second_making),
        cmocka_unit_test(triangles_are_cut_into_squares),
        cmocka_unit_test(the_host_leaves_these_native),
        cmocka_unit_test(a_refused_program_means_native),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
