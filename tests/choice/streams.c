/* Which kernels the routines other than GEMM get on each kind of device, and in how many launches.
 */
#include "choice/expect.h"

static void solves_on_a_cpu(void **state) {
    (void)state;
    take_paper(TWO_CORES);
    expect(CALL(CLAVE_TRSV, 'd', .n = 300), "*solve_cpu_vector:* 1x1x1 of 1\n", 1);
    expect(CALL(CLAVE_TRSV, 'd', .n = 5120), "*solve_cpu_vector:* 10x1x1 of 1\n", 1);
    expect(CALL(CLAVE_TBSV, 'd', .n = 5120, .k = 9), "*solve_cpu_vector:* 1x1x1 of 1\n", 1);
    expect(CALL(CLAVE_TRSM, 's', .m = 128, .n = 999), "*solve_cpu: MULTIPLIES=0 *", 1);
    expect(CALL(CLAVE_TRMM, 's', .m = 999, .n = 999), "*solve_cpu:*solve_cpu: MULTIPLIES=1 *", 2);
    expect(BATCH(CLAVE_TRSM, 's', .m = 500, .n = 64, .batch = 99), "*solve_cpu:*", 1);
    expect(CALL(CLAVE_TRSM, 's', .m = 1025, .n = 999), "*solve_cpu:*gemm_cpu*solve_cpu:*", 5);
    expect(CALL(CLAVE_TRSM, 's', .m = 960, .n = 9), "*solve_cpu_chain:* 10x1x1 of 1\n", 1);
    expect(CALL(CLAVE_TRMM, 's', .m = 960, .n = 9), "*map:*gemm*", 2);
    expect(CALL(CLAVE_TRMM, 'h', .m = 1025, .n = 999), "*map:*gemm_cpu*", 2);
    paper.refused = "solve_cpu";
    expect(CALL(CLAVE_TRSM, 's', .m = 100, .n = 64), "*solve_tile:* ROWS=128 COLS=16 *", 1);
}

static void solves_on_nvidia(void **state) {
    (void)state;
    take_paper(HOPPER);
    expect(CALL(CLAVE_TRSV, 'd', .n = 10000), "*solve_chain:* ROWS=64 COLS=1 *", 1);
    expect(CALL(CLAVE_TPSV, 'z', .n = 10000), "*solve_chain:* MAY_BE_PACKED=1 *", 1);
    expect(CALL(CLAVE_TRSM, 'd', .m = 4096, .n = 16), "*solve_chain:* COLS=4 *", 1);
    expect(CALL(CLAVE_TRSM, 'd', .m = 256, .n = 8192), "*solve_tile:* ROWS=256 COLS=32 *", 1);
    expect(CALL(CLAVE_TRSM, 'd', .m = 256, .n = 500), "*solve_tile:* ROWS=256 COLS=8 *", 1);
    expect(CALL(CLAVE_TRSM, 'd', .m = 30, .n = 8192), "*solve_tile:* ROWS=32 *", 1);
    expect(CALL(CLAVE_TRSM, 'd', .m = 128, .n = 99999), "*ROWS=64 *gemm*solve_tile:*", 3);
    expect(BATCH(CLAVE_TRSM, 'd', .m = 7, .n = 7, .batch = 9999), "*solve_direct:* ROWS=8 *", 1);
    expect(CALL(CLAVE_TRMM, 'd', .m = 64, .n = 999), "*multiply_block:* ROWS=64 COLS=32 *", 1);
    expect(CALL(CLAVE_TRMM, 'd', .m = 999, .n = 999), "*map:*gemm*", 3);
    paper.refused = "solve_chain";
    expect(CALL(CLAVE_TRSV, 'd', .n = 256), "*solve_tile:* ROWS=256 COLS=1 *", 1);
    take_paper(TURING);
    expect(CALL(CLAVE_TRSV, 'z', .n = 10000), "*solve_chain:* ROWS=32 *", 1);
    expect(CALL(CLAVE_TRMM, 'd', .m = 64, .n = 999), "*multiply_block:* ROWS=64 COLS=16 *", 1);
    expect(CALL(CLAVE_TRMM, 'z', .m = 64, .n = 999), "*map:*gemm*", 3);
    paper.state.facts.max_group = 64;
    expect(CALL(CLAVE_TRMM, 's', .m = 30, .n = 999), "*multiply_block:* ROWS=32 COLS=16 *", 1);
    take_paper(TURING);
    paper.kernel_group = 64;
    expect(CALL(CLAVE_TRMM, 's', .m = 30, .n = 999), "*multiply_block:* ROWS=32 COLS=16 *", 1);
}

static void no_group_waits_on_other_gpus(void **state) {
    (void)state;
    take_paper(PLAIN_GPU);
    expect(CALL(CLAVE_TRSV, 'd', .n = 256), "*solve_tile:*gemv_group:*solve_tile:*", 3);
    paper.state.facts.max_turns = 65535;
    expect(CALL(CLAVE_TBSV, 'd', .n = 300, .k = 3), "*solve_tile:*solve_tile:*solve_tile:*", 3);
    paper.kernel_group = 16;
    paper.state.facts.max_turns = 0;
    expect(CALL(CLAVE_TRSV, 'd', .n = 5000), "*solve_cpu_vector:* 1x1x1 of 1\n", 1);
}

/* A tuned tile that does not fit gives way to the usual one, and that shrinks until it does. */
static void tiles_fit_the_device(void **state) {
    (void)state;
    take_paper(SMALL_GPU);
    paper.state.tuning.of[TUNABLE_TRSM_PORTABLE][precision_index('s')] =
        (parameter_values){{256, 32, 32, 8, 4}};
    expect(CALL(CLAVE_TRSM, 's', .m = 32, .n = 999), "*solve_tile:* ROWS=32 COLS=16 STEP=8 *", 1);
    take_paper(PLAIN_GPU);
    paper.state.facts.local_bytes = 16 << 10;
    expect(CALL(CLAVE_TRSM, 'z', .m = 128, .n = 999), "*solve_tile:* ROWS=64 *", 3);
    paper.kernel_group = 16;
    expect(CALL(CLAVE_TRSM, 's', .m = 32, .n = 999), "*solve_cpu:*", 1);
    paper.refused = "solve_cpu";
    assert_int_equal(
        run_on_paper(CALL(CLAVE_TRSM, 's', .m = 32, .n = 999, .alpha = one), CLAVE_MATH_IEEE),
        CLAVE_BUILD_FAILED);
}

static void streams_on_a_cpu(void **state) {
    (void)state;
    take_paper(TWO_CORES);
    expect(CALL(CLAVE_AXPY, 's', .n = 1 << 20), "*map: GROUP=1 * LANES=8 *", 1);
    expect(CALL(CLAVE_DOT, 's', .n = 1 << 20), "*reduce: GROUP=1 *", 1);
    expect(CALL(CLAVE_SYR2, 's', .n = 1000), "*update: GROUP=1 *", 1);
    expect(CALL(CLAVE_SYMV, 's', .n = 1000), "*symv_cpu:*gemv_cpu:*", 2);
    expect(CALL(CLAVE_SBMV, 's', .n = 99999, .k = 9), "*gemv_cpu:*", 1);
    paper.refused = "gemv_cpu";
    expect(CALL(CLAVE_GEMV, 's', .m = 100, .n = 100), "*gemv_group:*", 1);
    paper.kernel_group = 8; /* too few for that one too */
    assert_int_equal(
        run_on_paper(CALL(CLAVE_GEMV, 's', .m = 9, .n = 9, .alpha = one), CLAVE_MATH_IEEE),
        CLAVE_BUILD_FAILED);
}

static void streams_on_a_gpu(void **state) {
    (void)state;
    take_paper(HOPPER);
    expect(CALL(CLAVE_AXPY, 's', .n = 1 << 20), "*map: GROUP=256 * LANES=4 *", 1);
    expect(CALL(CLAVE_AXPY, 's', .n = 1 << 20, .operands[0].offset = 1), "*map:* LANES=1 *", 1);
    expect(CALL(CLAVE_DOT, 'h', .n = 1 << 24), "*reduce:* LANES=8 *", 1);
    expect(CALL(CLAVE_AMAX, 'd', .n = 1 << 24), "*reduce:* LANES=2 *", 1);
    expect(CALL(CLAVE_GEMV, 's', .m = 8192, .n = 64), "*gemv_group:* LANES=4 *", 1);
    expect(CALL(CLAVE_GEMV, 's', .m = 4, .n = 1 << 22), "*gemv_group:* 264x1x1 *", 1);
    expect(CALL(CLAVE_GEMV, 's', .m = 128, .n = 1 << 22), "*gemv_group:*gemv_group:*", 2);
    for (int64_t inc = 1; inc <= 2; inc++)
        expect(CALL(CLAVE_GEMV, 's', .transa = CLAVE_TRANSPOSE, .m = 64, .n = 8192,
                    .operands[1].stride = inc),
               inc == 1 ? "* LANES=4 *" : "* LANES=1 *", 1);
    expect(BATCH(CLAVE_GEMV, 's', .m = 4, .n = 4, .batch = 1 << 18), "* 512x1x1 of 512\n", 1);
    expect(CALL(CLAVE_SYMV, 's', .n = 8192), "*symv_group:*gemv_group:*", 2);
    expect(CALL(CLAVE_SYMV, 's', .n = 1000), "*gemv_group:*", 1);
    expect(CALL(CLAVE_SBMV, 's', .n = 4096, .k = 9), "*gemv_group:*", 1);
    expect(CALL(CLAVE_SYR2, 'd', .n = 4096), "*update: GROUP=256 * 2304x1x1 *", 1);
    expect(CALL(CLAVE_GER, 'd', .m = 4096, .n = 4096), "*update: GROUP=256 * 4096x1x1 *", 1);
    expect(CALL(CLAVE_GEMV, 's', .m = 510414, .n = 8), "*gemv_group:* OPERATION=16 250x1x1 *", 1);
    expect(CALL(CLAVE_GEMV, 's', .m = 510414, .n = 17), "*gemv_group:* OPERATION=0 *", 1);
    expect(BATCH(CLAVE_GEMV, 's', .m = 510414, .n = 8, .batch = 2), "* OPERATION=0 *", 1);
    expect(CALL(CLAVE_GEMV, 's', .m = 51041, .n = 8), "* OPERATION=0 *", 1);
}

/* Eight work-items share a row on NVIDIA, and elsewhere 32, which read 128 bytes together. */
static void short_rows_get_few_slices(void **state) {
    (void)state;
    clave_blas_args rows = CALL(CLAVE_GEMV, 's', .transa = CLAVE_TRANSPOSE, .m = 301, .n = 64000);
    take_paper(HOPPER);
    expect(rows, "*gemv_group:* 2000x1x1 of 256\n", 1);
    take_paper(PLAIN_GPU);
    expect(rows, "*gemv_group:* 16000x1x1 of 128\n", 1);
}

static void rare_solves(void **state) {
    (void)state;
    take_paper(TWO_CORES);
    paper.state.facts.local_bytes = 12 << 10; /* too little for a chain's links */
    expect(CALL(CLAVE_TRSM, 's', .m = 960, .n = 9), "*solve_cpu:*gemm_cpu:*solve_cpu:*", 11);
    take_paper(HOPPER);
    expect(BATCH(CLAVE_TRSM, 'd', .m = 7, .n = 1 << 17, .batch = 1 << 16), "*solve_tile:*", 1);
    take_paper(PLAIN_GPU);
    paper.state.tuning.of[TUNABLE_TRSM_PORTABLE][precision_index('s')] =
        (parameter_values){{64, 32, 4, 4, 2}};
    expect(CALL(CLAVE_TRSM, 's', .m = 32, .n = 9999), "*solve_tile:* ROWS=32 * of 128\n", 1);
}

static void vectors_that_repeat_or_stand_apart(void **state) {
    (void)state;
    enum { N = 1 << 20, SIDE = 2048 };
    const clave_call call = {0};
    take_paper(HOPPER);
    assert_ok(clave_axpy(&call, one, strided('s', 0, N, 1, 0, 0), strided('s', 1, N, 1, 1, 0)));
    expect_record("*map:* LANES=4 *", 1);
    assert_ok(
        clave_copy(&call, strided('s', 0, SIDE, SIDE, 1, 0), strided('s', 1, SIDE, SIDE, 1, SIDE)));
    expect_record("*map:* LANES=4 *", 1);

    clave_view rows = strided('s', 0, SIDE, SIDE, SIDE, 1), y = strided('s', 2, SIDE, 1, 1, 0);
    assert_ok(clave_gemv(&call, one, rows, strided('s', 1, SIDE, 1, 0, 0), one, y));
    expect_record("*gemv_group:* LANES=1 *", 1);
    /* Unlike trmv's, this y is not its x, so it needs no second launch. */
    assert_ok(clave_gemv(&call, one, clave_structured(rows, CLAVE_TRIANGULAR, CLAVE_LOWER),
                         strided('s', 1, SIDE, 1, 1, 0), one, y));
    expect_record("*gemv_group:*", 1);
    for (int64_t n = 8; n <= 9; n++) /* a bundle of rows never spans two members */
        expect(BATCH(CLAVE_GEMV, 'h', .transa = CLAVE_TRANSPOSE, .m = 512, .n = n, .batch = 64),
               n == 8 ? "* OPERATION=20 *" : "* OPERATION=4 *", 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solves_on_a_cpu),
        cmocka_unit_test(solves_on_nvidia),
        cmocka_unit_test(no_group_waits_on_other_gpus),
        cmocka_unit_test(tiles_fit_the_device),
        cmocka_unit_test(streams_on_a_cpu),
        cmocka_unit_test(streams_on_a_gpu),
        cmocka_unit_test(short_rows_get_few_slices),
        cmocka_unit_test(rare_solves),
        cmocka_unit_test(vectors_that_repeat_or_stand_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
