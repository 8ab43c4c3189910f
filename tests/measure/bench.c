/* `clave bench` and `clave devices`, as a user runs them. */
#include "support/rows.h"

#include "base/integers.h"

#include <math.h>
#include <string.h>

static void devices_are_listed_and_chosen(void **state) {
    (void)state;
    expect_exit(0, "clave devices");
    assert_matches(shell_out, "^0: .*\\(default\\).* kernels");
    expect_exit(0, "clave devices --json");
    json_t *list = json_loads(shell_out, 0, NULL);
    const char *name = text_field(json_array_get(list, 0), "device");
    expect_exit(0, QUICK "axpy -n 9 --device '%s' --json out.json", name + 1);
    load_rows("out.json");
    assert_string_equal(text_field(machine(), "device"), name);
    json_decref(list);
}

static void a_result_has_its_fields(void **state) {
    (void)state;
    expect_exit(0,
                "clave bench gemm -m 33 -n 20 -k 10 --time 0.01 --against openblas --json o.json");
    assert_matches(shell_out, "gemm -p s -m 33 -n 20 -k 10\n  clave .* ok.*\n  openblas .*[0-9]x ");
    assert_int_equal(load_rows("o.json"), 2);
    assert_true(number_field(machine(), "peak_gbs") > 0);
    assert_row(0, "clave", "ok");
    assert_row(1, "openblas", "ok");
    const json_t *own = row(0);
    assert_string_equal(text_field(own, "mode"), "kernel");
    assert_int_equal(number_field(own, "lda"), 33);
    assert_int_equal(number_field(own, "flops"), 2 * 33 * 20 * 10);
    assert_true(fabs(number_field(own, "gflops") * number_field(own, "seconds") - 13200e-9) <
                1e-15);
    assert_true(json_array_size(json_object_get(own, "samples")) >= 3);
    assert_true(number_field(own, "first_call_seconds") > 0 && number_field(own, "roofline") > 0);
    assert_true(number_field(own, "error") > 0);
    assert_true(number_field(own, "error") < number_field(own, "error_bound"));

    double error = number_field(row(1), "error");
    expect_exit(0, "%s --no-roofline --json again.json", text_field(row(1), "command"));
    load_rows("again.json");
    assert_true(fabs(number_field(row(1), "error") - error) < 1e-6 * error);
}

static void every_mode_gives_right_results(void **state) {
    (void)state;
    static const char *const ways[] = {
        "latency",
        "device",
        "zerocopy",
        "kernel --cold",
        "roundtrip",
        "roundtrip --memalloc default",
        "roundtrip --memalloc alloc_host_ptr",
        "roundtrip --memalloc use_host_ptr",
        "roundtrip --memalloc copy_host_ptr",
        "roundtrip --memalloc use_persistent_mem_amd",
        "roundtrip --memalloc rect_mem",
    };
    for (size_t i = 0; i < COUNT(ways); i++) {
        expect_exit(0, QUICK "axpy -n 9999 --against openblas --json o.json --mode %s", ways[i]);
        assert_int_equal(load_rows("o.json"), 2);
        assert_row(0, "clave", "ok");
        assert_row(1, "openblas", "ok");
        assert_int_equal(json_array_size(json_object_get(row(0), "samples")), 2);
        assert_int_equal(number_field(row(0), "calls"), 2);
        assert_int_equal(number_field(row(0), "download_seconds") > 0, ways[i][0] == 'r');
    }
}

static void fft_options_reach_the_library(void **state) {
    (void)state;
    expect_exit(0, QUICK "fft --shape 6 --batch 2 --istorage planar --ostrides -2 --ioffset 1 "
                         "--callbacks both --scale 0.5 --direction inverse --json o.json");
    load_rows("o.json");
    assert_row(0, "clave", "ok");
}

static void a_case_too_big_gives_both_sizes(void **state) {
    (void)state;
    expect_exit(0, QUICK "gemm --size 1M --json o.json");
    load_rows("o.json");
    assert_row(0, "clave", "unsupported");
    assert_matches(text_field(row(0), "message"), "4.00 TiB.* [0-9.]+ [MG]iB");
}

static void overflow_is_not_blamed_on_the_library(void **state) {
    (void)state;
    expect_exit(0, QUICK "axpy -n 9 --alpha 1e300 --json o.json");
    load_rows("o.json");
    assert_row(0, "clave", "unsupported");
}

static void pocl_may_have_more_threads_than_cores(void **state) {
    (void)state;
    expect_exit(0, "POCL_MAX_PTHREAD_COUNT=$(($(nproc) + 2)) " QUICK "axpy -n 9");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(devices_are_listed_and_chosen),
        cmocka_unit_test(a_result_has_its_fields),
        cmocka_unit_test(every_mode_gives_right_results),
        cmocka_unit_test(fft_options_reach_the_library),
        cmocka_unit_test(a_case_too_big_gives_both_sizes),
        cmocka_unit_test(overflow_is_not_blamed_on_the_library),
        cmocka_unit_test(pocl_may_have_more_threads_than_cores),
    };
    return cmocka_run_group_tests(tests, enter_scratch, forget_rows);
}
