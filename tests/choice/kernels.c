/* Which kernels a call gets on each kind of device. A fallback gives right results too, so only
 * this shows that a fast path is alive. */
#include "choice/expect.h"

static void a_product_leaves_cores_to_others(void **state) {
    (void)state;
    take_paper(TWO_CORES);
    const int64_t calls[] = {0, 2, 4, INT64_MAX};
    /* A worker packs 96 rows of A and its tile's columns of B, 256 deep. */
    const int64_t workers[] = {2, 2, 1, 1}, columns[] = {384, 384, 768, 768};
    for (int i = 0; i < 4; i++) {
        assert_ok(clave_gemm(&(clave_call){.side_by_side = calls[i]}, one,
                             strided('d', 0, 768, 768, 1, 768), strided('d', 1, 768, 768, 1, 768),
                             one, strided('d', 2, 768, 768, 1, 768)));
        assert_int_equal(paper.peak_bytes / 4096, workers[i] * (96 + columns[i]) * 256 * 8 / 4096);
        expect_record("*gemm_cpu:* 4x1x1 of 1\n", 1); /* libclave_starpu needs one grid for all */
    }
}

static void products_on_a_cpu(void **state) {
    (void)state;
    take_paper(TWO_CORES);
    expect(GEMM('s', 8, 8, 8, ANY), "*gemm_cpu:* LANES=8 COLS=6 * 1x1x1 of 1\n", 1);
    expect(GEMM('d', 2000, 2000, 2000, ANY), "*gemm_cpu:* LANES=4 * 4x1x1 of 1\n", 1);
    expect(GEMM('s', 16, 16, 100000, ANY), "*gemm_cpu:*gemm_sum:* LOADS=4 *", 2);
    expect(GEMM('s', 9, 9, 100000, .transa = CLAVE_TRANSPOSE), "*gemm_cpu_dots:*gemm_sum:*", 2);
    expect(GEMM('h', 5000, 8, 3000, .transa = CLAVE_TRANSPOSE), "*gemm_cpu_dots:*", 1);
    expect(GEMM('d', 5000, 17, 3000, .transa = CLAVE_TRANSPOSE), "*gemm_cpu:*", 1);
    expect(GEMM('s', 3, 5000, 3000, ANY), "*pack:*gemm_cpu_dots:*", 2);
    expect(CALL(CLAVE_HEMM, 'z', .m = 500, .n = 500), "*gemm_cpu:*", 1);
    paper.refused = "gemm_cpu";
    expect(GEMM('s', 500, 500, 500, ANY), "*gemm_staged:* TILE_M=32 *", 1);

    take_paper(MANY_CORES);
    expect(GEMM('s', 500, 500, 100, ANY), "*gemm_cpu:* LANES=16 COLS=12 *", 1);
    tune_as(1, "gemm_cpu s cols=8 rows=64 depth=128 width=512");
    expect(GEMM('s', 500, 500, 100, ANY), "*gemm_cpu:* LANES=16 COLS=8 ROWS=64 DEPTH=128 *", 1);

    take_paper(CPU_AS_PORTABLE);
    tune_as(1, "gemm_portable s tile_m=128 tile_n=64 tile_k=8 item_m=8 item_n=8 stages=2");
    expect(GEMM('s', 2048, 2048, 512, ANY), "*gemm_staged:* TILE_M=128 TILE_N=64 *", 1);
}

static void portable_products(void **state) {
    (void)state;
    take_paper(PLAIN_GPU);
    expect(GEMM('s', 16, 16, 64, ANY), "*gemm_direct:*", 1);
    expect(GEMM('s', 16, 17, 64, ANY), "*gemm_staged:* TILE_M=32 *", 1);
    expect(GEMM('s', 4096, 4096, 4096, ANY), "*gemm_staged:* TILE_M=128 TILE_N=64 *", 1);
    expect(GEMM('s', 16, 17, 64, ANY), "* A_ALONG_K=-1 A_COPY=1 * B_ALONG_K=-1 B_COPY=1 *", 1);
    expect(GEMM('h', 4096, 4095, 4096, ANY), "* A_ALONG_K=0 A_COPY=4 * B_ALONG_K=1 B_COPY=4 *", 1);
    expect(GEMM('z', 4096, 4096, 4096, ANY), "* A_ALONG_K=0 A_COPY=1 * B_ALONG_K=1 B_COPY=1 *", 1);
    const clave_view plain = strided('s', 1, 4096, 4096, 1, 4096);
    const clave_view narrow[] = {strided('s', 0, 4096, 4096, 1, 4097),
                                 strided('s', 0, 4096, 4096, 2, 8192),
                                 strided('s', 0, 4096, 4096, 8192, 2)};
    for (size_t i = 0; i < COUNT(narrow); i++) {
        expect_product(CLAVE_MATH_IEEE, narrow[i], plain, "* A_COPY=1 * B_COPY=4 *", 1);
        expect_product(CLAVE_MATH_IEEE, plain, narrow[i], "* A_COPY=4 * B_COPY=1 *", 1);
    }
    expect_product(CLAVE_MATH_IEEE, strided('s', 0, 4095, 4096, 1, 4096), plain, "* A_COPY=4 *", 1);
    expect_product(CLAVE_MATH_IEEE, strided('s', 0, 4096, 4096, 1, 0), plain, "* A_COPY=1 *", 1);
    for (int64_t offset = 0; offset <= 1; offset++) {
        const clave_batch_item item = {.alpha = one, .offsets = {offset}};
        expect(CALL(CLAVE_GEMM_BATCHED, 's', .m = 4096, .n = 4096, .k = 64, .batch = 1,
                    .items = &item),
               offset ? "* A_COPY=1 *" : "* A_COPY=4 *", 1);
    }
    expect(GEMM('d', 64, 64, 65536, ANY), "*gemm_fma gemm_staged:*gemm_sum:* LOADS=32 *", 2);
    expect(CALL(CLAVE_SYMM, 's', .m = 4096, .n = 4096), "*pack:*gemm_fma gemm_staged:*", 2);
    expect(CALL(CLAVE_GEMM_STRIDED_BATCHED, 's', .m = 33, .n = 1, .k = 1, .batch = 65536),
           "* 2x1x65535 of 64\n* 2x1x1 of 64\n", 2);
    paper.state.facts.local_bytes = 8 << 10;
    expect(GEMM('s', 4096, 4096, 4096, ANY), "*gemm_staged:* TILE_M=32 *", 1);

    take_paper(PLAIN_GPU);
    paper.kernel_group = 64;
    expect(GEMM('s', 4096, 4096, 4096, ANY), "*gemm_staged:* TILE_M=32 * of 64\n", 1);
    paper.kernel_group = 32;
    expect(GEMM('s', 4096, 4096, 4096, ANY), "*gemm_cpu:*", 1);
    tune_as(1, "gemm_portable s tile_m=32 tile_n=16 tile_k=4 item_m=4 item_n=4 stages=1");
    expect(GEMM('s', 32, 32, 8, ANY), "*gemm_staged:* TILE_N=16 * of 32\n", 1);
    paper.kernel_group = 16;
    paper.refused = "gemm_cpu";
    assert_int_equal(run_on_paper(GEMM('s', 99, 99, 99, .alpha = one), CLAVE_MATH_IEEE),
                     CLAVE_BUILD_FAILED);
}

static void nvidia_products(void **state) {
    (void)state;
#define STAGED(product) "*gemm_" product "*gemm_staged:*"
#define ASYNC(product) "*gemm_" product " gemm_deliver gemm_async:*"
    static const struct {
        paper_model model;
        const char *half, *single, *doubles;
    } cards[] = {{PASCAL, STAGED("fma"), STAGED("fma"), STAGED("fma")},
                 {TURING, STAGED("mma"), STAGED("fma"), STAGED("fma")},
                 {AMPERE, ASYNC("mma"), ASYNC("fma"), ASYNC("mma")},
                 {AMPERE_CONSUMER, ASYNC("mma"), ASYNC("fma"), STAGED("fma")},
                 {ADA, ASYNC("mma"), ASYNC("fma"), STAGED("fma")},
                 {HOPPER, "*gemm_wgmma:*", ASYNC("fma"), ASYNC("mma")},
                 {HOPPER_ON_520, ASYNC("mma"), ASYNC("fma"), ASYNC("mma")},
                 {BLACKWELL, ASYNC("mma"), ASYNC("fma"), ASYNC("mma")},
                 {BLACKWELL_CONSUMER, ASYNC("mma"), ASYNC("fma"), STAGED("fma")}};
    for (size_t i = 0; i < COUNT(cards); i++)
        for (const char *p = "hsdcz"; *p; p++) {
            take_paper(cards[i].model);
            clave_blas_args args =
                GEMM((clave_precision)*p, 4096, 4096, 4096, .transb = CLAVE_TRANSPOSE);
            const char *by_sum = *p == 's' || *p == 'c' ? cards[i].single : cards[i].doubles;
            expect(args, *p == 'h' ? cards[i].half : by_sum, 1);
            paper.refused = "ptx";
            expect(args, STAGED("fma"), 1);
        }

    /* A refusal costs a card only that kernel, and not its tensor cores. */
    take_paper(AMPERE_CONSUMER);
    paper.unlaunched = "gemm_async";
    expect(GEMM('h', 4096, 4096, 4096, ANY), STAGED("mma"), 1);
    paper.unlaunched = "STAGES=2";
    expect(GEMM('h', 4096, 4096, 4096, ANY), ASYNC("mma"), 1);
    assert_true(paper.refusals > 0);
    paper.unlaunched = "gemm";
    assert_int_equal(run_on_paper(GEMM('h', 99, 99, 99, .alpha = one), CLAVE_MATH_IEEE),
                     CLAVE_OPENCL_FAILED);
    assert_int_equal(paper.refusals, 0); /* the fault is the driver's, and may pass */

    /* Its tensor cores are no faster at split products. */
    take_paper(ADA);
    expect_with(CLAVE_MATH_SPLIT, GEMM('s', 4096, 4096, 4096, .transb = CLAVE_TRANSPOSE),
                ASYNC("fma"), 1);

    take_paper(TURING);
    expect(GEMM('s', 4096, 4096, 4096, ANY), "* ITEM_M=16 * CROWDED=0 *", 1);
    tune_as(1, "gemm_portable s tile_m=128 tile_n=64 tile_k=8 item_m=8 item_n=8 stages=2");
    expect(GEMM('s', 4096, 4096, 4096, ANY), "* TILE_N=64 * CROWDED=1 *", 1);

    take_paper(HOPPER);
    expect(GEMM('s', 4096, 4096, 4096, ANY), "*pack:*gemm_async:* B_ALONG_K=0 B_COPY=4 *", 2);
    expect(GEMM('s', 512, 512, 512, ANY), "*gemm_async:* B_ALONG_K=1 B_COPY=1 *", 1);
    expect(GEMM('h', 255, 256, 256, ANY), "*pack_lines:*gemm_async:*", 2);
    expect(CALL(CLAVE_SYRK, 'h', .n = 255, .k = 256), "*pack_lines:*gemm_async:*", 2);
    expect(GEMM('d', 64, 64, INT64_C(1) << 30, ANY), "*gemm_fma gemm_staged:*gemm_sum:*", 2);
    clave_view real = strided('s', 0, 512, 512, 1, 512);
    expect_product(CLAVE_MATH_IEEE, clave_conjugated(real), real, "* A_CONJUGATE=0 *", 1);
    paper.state.facts.static_local_bytes = 4 << 10;
    expect(GEMM('d', 4096, 4096, 4096, ANY), "*gemm_fma gemm_staged:*", 1);

    take_paper(HOPPER);
    paper.state.tuning.on_trial = true;
    expect(GEMM('h', 64, 64, 64, ANY), "*gemm_async:* TILE_M=128 TILE_N=128 *", 1);
    expect(GEMM('h', 4096, 4096, 4096, ANY), "*gemm_async:*", 1);
}

static void each_kind_of_shape_has_its_kernel(void **state) {
    (void)state;
    const clave_transpose t = CLAVE_TRANSPOSE;
    take_paper(HOPPER);
    expect(GEMM('h', 4096, 32, 4096, .transa = t), "*gemm_wgmma:* TILE_M=32 TILE_N=64 *", 1);
    for (int64_t n = 80; n <= 128; n += 16)
        expect(GEMM('h', 4096, n, 4096, .transa = t), "* TILE_M=64 TILE_N=64 * 128x1x1 *", 1);
    expect(GEMM('h', 2112, 2112, 2112, .transb = t), "* TILE_M=192 TILE_N=192 *", 1);
    expect(GEMM('h', 3000, 3000, 3000, ANY), "*gemm_wgmma:*", 1);
    expect(GEMM('h', 5000, 5000, 5000, ANY), "*pack_lines:*pack_lines:*gemm_wgmma:*", 3);
    expect(GEMM('h', 5000, 5000, 512, ANY), "*gemm_wgmma:*", 1);
    expect(GEMM('h', 16384, 16384, 200, .transa = t), "*gemm_wgmma:*", 1);
    for (int64_t n = 4096; n <= 16384; n *= 2)
        expect(GEMM('h', n, n, n, ANY), "* TILE_M=256 TILE_N=128 *", 1);
    expect(GEMM('s', 6776, 23, 2416, .transa = t), "* TILE_N=32 * KEEPS_LAYOUT=1 * A_COPY=4 *", 1);
    expect(GEMM('h', 4096, 512, 4096, .transa = t), "*gemm_wgmma:* TILE_M=128 TILE_N=128 *", 1);
    expect(GEMM('h', 2176, 2176, 2176, ANY), "* TILE_M=192 *", 1); /* whole boxes across k */
    expect(GEMM('h', 512, 512, 16384, .transa = t), "*gemm_wgmma:* 128x1x1 of 320\n",
           1); /* relay */
    expect(GEMM('h', 64, 64, 1 << 20, .transa = t), "*gemm_wgmma:*gemm_sum:*", 2);
    expect(GEMM('s', 6, 6, 1200000, .transa = t), "* TILE_K=64 *gemm_sum:* SUM_GROUP=64 *", 2);
    expect(GEMM('d', 22, 3464, 2532, ANY), "*gemm_async:*gemm_sum:* SUM_GROUP=256 *", 2);
    expect(GEMM('h', 4096, 1, 4096, .transa = t), "*gemv_group:*", 1);
    expect(GEMM('d', 1, 4096, 4096, ANY), "*gemv_group:*", 1);
    expect(GEMM('s', 5, 4096, 4096, ANY), "*gemm_async:* TILE_N=16 * A_ALONG_K=1 *gemm_sum:*", 2);
    expect(GEMM('s', 128, 128, 65536, ANY), "* TILE_M=128 TILE_N=64 TILE_K=32 * 2x64x1 *", 2);
    expect(GEMM('d', 16, 16, 1000000, .transa = t), "* TILE_M=16 *gemm_sum:*", 2);
    expect(GEMM('d', 8000, 8000, 256, .transb = t, .beta = one), "* TILE_M=64 TILE_N=64 *", 1);
    for (int64_t side = 8; side <= 16; side += 8)
        expect(
            CALL(CLAVE_GEMM_STRIDED_BATCHED, 'z', .m = side, .n = side, .k = side, .batch = 9999),
            side == 8 ? "*gemm_direct:*" : "*gemm_async:* TILE_M=16 TILE_N=16 *", 1);
}

static void matmul_takes_one_launch_on_any_device(void **state) {
    (void)state;
    static const struct {
        const char *types;
        paper_model model;
        const char *kernel;
    } cases[] = {{"bbs", HOPPER, "*gemm_wgmma:*"},
                 {"ooo", HOPPER, "*gemm_wgmma:*"},
                 {"shh", HOPPER, "*gemm_fma gemm_staged:*"},
                 {"ooi", ADA, "*gemm_async:*"},
                 {"ooh", TURING, "*gemm_mma *gemm_staged:*"},
                 {"bbb", TURING, "*gemm_fma gemm_staged:*"},
                 {"ooi", SMALL_GPU, "*gemm_staged:*"},
                 {"hbs", TWO_CORES, "*gemm_cpu:*"}};
    enum { N = 4096, K = 512 }; /* so many tiles that no sum is cut */
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *types = cases[i].types;
        take_paper(cases[i].model);
        clave_matmul_problem p = clave_matmul_of(strided((clave_precision)types[0], 0, N, K, K, 1),
                                                 strided((clave_precision)types[1], 1, K, N, 1, K),
                                                 strided((clave_precision)types[2], 2, N, N, 1, N));
        p.activation = CLAVE_RELU;
        assert_ok(clave_matmul(&(clave_call){0}, &p));
        expect_record(cases[i].kernel, 1);
        expect_record("* FUSED=1 *", 1);
    }
}

/* Tensor copies need rising lines that stay apart; asynchronous copies, one stride of 1. */
static void operands_that_copies_cannot_take(void **state) {
    (void)state;
    enum { N = 4096 };
    take_paper(HOPPER);
    clave_view plain = strided('h', 1, N, N, 1, N);
    const clave_view odd[] = {strided('h', 0, N, N, 1, -N), strided('h', 0, N, N, -N, 1),
                              strided('h', 0, N, N, 1, 0), strided('h', 0, N, N, 1, 8)};
    for (size_t i = 0; i < COUNT(odd); i++) {
        expect_product(CLAVE_MATH_IEEE, odd[i], plain,
                       i < 2 ? "*pack_lines:*gemm_wgmma:*" : "*gemm_async:*", 1 + (i < 2));
        expect_product(CLAVE_MATH_IEEE, plain, odd[i],
                       i < 2 ? "*pack_lines:*gemm_wgmma:*" : "*gemm_async:*", 1 + (i < 2));
    }
    expect_product(CLAVE_MATH_IEEE, clave_batched(plain, 2, (int64_t)-N * N),
                   clave_batched(plain, 2, 0), "*pack_lines:*gemm_wgmma:*", 2);
    expect_product(CLAVE_MATH_IEEE, strided('h', 0, N, N, 2, (int64_t)2 * N), plain,
                   "*pack:*gemm_wgmma:*", 2);
    expect_product(CLAVE_MATH_IEEE, strided('h', 0, N, N, 2, 2), plain, "*gemm_fma gemm_staged:*",
                   1);
    expect_product(CLAVE_MATH_IEEE, plain, strided('h', 0, N, N, 2, 2), "*gemm_fma gemm_staged:*",
                   1);
    expect(GEMM('h', INT64_C(1) << 31, 128, 64, ANY), "*gemm_async:*", 1);
    paper.refused = "gemm_wgmma"; /* and nothing is packed for it */
    expect_product(CLAVE_MATH_IEEE, odd[0], plain, "*gemm_async:*", 1);
    expect_product(CLAVE_MATH_IEEE, plain, plain, "*gemm_async:*", 1);
}

static void split_products(void **state) {
    (void)state;
    take_paper(HOPPER);
    clave_math split = CLAVE_MATH_SPLIT;
    expect_with(split, GEMM('s', 512, 512, 255, ANY), "*gemm_fma gemm_deliver gemm_async:*", 1);
    expect_with(split, GEMM('s', 512, 512, 256, ANY), "*gemm_mma gemm_deliver gemm_async:*", 1);
    expect_with(split, GEMM('s', 4096, 4096, 8192, ANY), "*IN_PLANES=1*IN_PLANES=1*gemm_wgmma:*",
                6);
    expect_with(split, CALL(CLAVE_SYRK, 's', .n = 4096, .k = 4096), "*IN_PLANES=1*gemm_wgmma:*", 2);
    expect_with(split, CALL(CLAVE_TRMM, 's', .m = 4096, .n = 4096), "*map:*pack:*gemm_async:*", 3);
    expect_with(split, CALL(CLAVE_TRMM, 's', .side = CLAVE_RIGHT, .m = 4096, .n = 4096),
                "*map:*pack:*gemm_async:*", 3);
    expect_with(split,
                CALL(CLAVE_GEMM_STRIDED_BATCHED, 's', .m = 4096, .n = 4096, .k = 4096, .batch = 2),
                "*gemm_mma gemm_deliver gemm_async:*", 1);
    expect_with(split, GEMM('s', 1 << 20, 16, 256, ANY), "*gemm_async:*", 1);
    paper.refused = "gemm_wgmma";
    expect_with(split, GEMM('s', 4096, 4096, 4096, ANY), "*gemm_mma gemm_deliver gemm_async:*", 1);
}

static void empty_calls_launch_only_for_a_result(void **state) {
    (void)state;
    static const clave_batch_item item = {.beta = {1, 0}};
    take_paper(PLAIN_GPU);
    static const clave_routine idle[] = {CLAVE_COPY, CLAVE_GEMV, CLAVE_GEMM, CLAVE_TRSM};
    for (size_t i = 0; i < COUNT(idle); i++)
        expect(CALL(idle[i], 's', .m = 5, .k = 5), "", 0);
    expect(GEMM('s', 5, 5, 0, .beta = one), "", 0);
    expect(GEMM('s', 5, 5, 0, ANY), "*gemm_direct:*", 1);
    expect(CALL(CLAVE_GEMM_BATCHED, 's', .m = 5, .n = 5, .batch = 1, .items = &item),
           "*gemm_direct:*", 1);
    expect(CALL(CLAVE_DOT, 's', .n = 0), "*reduce:*", 1);
}

static void searches_check_their_result_first(void **state) {
    (void)state;
    take_paper(PLAIN_GPU);
    const clave_call call = {0};
    clave_view x = clave_vector('s', paper_buffer(0), 0, INT64_C(1) << 32, 1);
    clave_index at = {.buffer = paper_buffer(1)};
    assert_ok(clave_search_numbers(&call, CLAVE_AMIN, x, at));
    at.from_one = true;
    assert_int_equal(clave_amax(&call, x, at), CLAVE_BAD_SIZE);
    at.wide = true;
    assert_ok(clave_amax(&call, x, at));
    assert_int_equal(clave_search_numbers(&call, CLAVE_SUM, x, at), CLAVE_BAD_VALUE);
    assert_int_equal(clave_search_numbers(&call, CLAVE_GEMV, x, at), CLAVE_BAD_VALUE);
    at.offset = -1;
    assert_int_equal(clave_amax(&call, x, at), CLAVE_SHORT_BUFFER);
    at.reserved[0] = 1;
    assert_int_equal(clave_amax(&call, x, at), CLAVE_BAD_VALUE);
    expect_record("", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_on_a_cpu),
        cmocka_unit_test(a_product_leaves_cores_to_others),
        cmocka_unit_test(portable_products),
        cmocka_unit_test(nvidia_products),
        cmocka_unit_test(each_kind_of_shape_has_its_kernel),
        cmocka_unit_test(matmul_takes_one_launch_on_any_device),
        cmocka_unit_test(operands_that_copies_cannot_take),
        cmocka_unit_test(split_products),
        cmocka_unit_test(empty_calls_launch_only_for_a_result),
        cmocka_unit_test(searches_check_their_result_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
