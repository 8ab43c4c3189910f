/* `clave tune` and the tuning file, as a user meets them. */
#include "runtime/integers.h"
#include "support/shell.h"

#define BENCH "clave bench --no-roofline --samples 1 --calls 1 "

/* Every device has one of these in its name. */
#define ANY_DEVICE "'format 1\\ndevice a|e|i|o|u|0|1|2\\n"

static void only_a_right_winner_is_kept_and_survives_ctrl_c(void **state) {
    (void)state;
    expect_exit(0, "mkdir -p home/clave && echo '# Mine' > home/clave/tuning.txt");
    expect_exit(130, "XDG_CONFIG_HOME=$PWD/home CLAVE_TUNING= CLAVE_KERNELS=cpu "
                     "LD_PRELOAD=$BUILD/tests/libstaged_speeds.so "
                     "clave tune trsm -p d --size 32 --budget 3000 --verbose");
    assert_contains(shell_out, "rows=8 block=512: crashed");
    assert_matches(shell_out, "rows=5 block=512: [^0-9]");
    assert_contains(shell_out, "GFLOP/s with rows=6 block=512\nSaved in");
    expect_exit(0, "ls home/clave && cat home/clave/*");
    assert_matches(shell_out, "^tuning.txt\n# Mine\n\n#[^\n]*\nformat 1\ndevice [^\n]*\n"
                              "trsm_cpu d rows=6 block=512\n$");
}

static void the_budget_ends_a_run(void **state) {
    (void)state;
    expect_exit(0, "clave tune --budget 0.001 -p s --size 32 -o new/folder/tuning.txt");
    assert_contains(shell_out, "Found nothing faster");
    expect_exit(0, "ls new/folder");
    assert_string_equal(shell_out, "");
}

/* Values far from the usual ones, on sizes that are multiples of none of them. */
static void the_library_builds_what_the_file_says(void **state) {
    (void)state;
    const char *const cases[][4] = {
        {"cpu", "gemm", "gemm_cpu s cols=5 rows=32 depth=96 width=256", "define DEPTH 96"},
        {"cpu", "trsm", "trsm_cpu s rows=5 block=128", "define MOST_ROWS 128"},
        {"portable", "gemm",
         "gemm_portable s tile_m=64 tile_n=16 tile_k=4 item_m=4 item_n=4 stages=1",
         "define TILE_K 4"},
        {"portable", "trsm", "trsm_portable s rows=32 cols=8 step=8 tall=8 wide=1",
         "define TALL 8"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *const *c = cases[i];
        expect_exit(0, "rm -rf dump && mkdir dump && printf " ANY_DEVICE "%s' > tuning.txt", c[2]);
        expect_exit(0,
                    "CLAVE_KERNELS=%s CLAVE_TUNING=tuning.txt CLAVE_DUMP=dump " BENCH
                    "%s -p s --size 301 && grep -q '%s' dump/*",
                    c[0], c[1], c[3]);
    }
}

/* A product this small would take the smallest tile, and the candidate would win untried. */
static void a_candidate_runs_whatever_the_size(void **state) {
    (void)state;
    expect_exit(
        0, "rm -rf dump && mkdir dump && printf " ANY_DEVICE
           "gemm_portable s tile_m=128 tile_n=64 tile_k=4 item_m=8 item_n=4 stages=1' > large.txt");
    expect_exit(
        0,
        "CLAVE_KERNELS=portable CLAVE_TUNING=large.txt CLAVE_TUNING_TRIAL=1 CLAVE_DUMP=dump " BENCH
        "gemm -p s --size 32 && grep -q 'define TILE_M 128' dump/*");
}

static void a_damaged_file_is_named_ignored_and_left_alone(void **state) {
    (void)state;
    expect_exit(0, "printf 'format 1\\ndevice x\\ngemm_cpu s cols=7' | tee kept.txt > bad.txt");
    expect_exit(0, "CLAVE_TUNING=bad.txt " BENCH "gemm -p s --size 40");
    assert_contains(shell_err, "ignoring the tuning file bad.txt: line 3: cols cannot be '7'");
    expect_exit(2, "clave tune -o bad.txt");
    assert_contains(shell_err, "bad.txt: line 3");
    expect_exit(0, "cmp bad.txt kept.txt");
}

static void bad_usage_is_refused(void **state) {
    (void)state;
    const char *const cases[][2] = {{"--budjet 3", "--budget"},
                                    {"--budget soon", "soon"},
                                    {"-p q", "--precision"},
                                    {"fft", "gemm"},
                                    {"trsm -p h -o x.txt", "no such routine and precision"},
                                    {"-o .", "not an ordinary file"},
                                    {"-o .out/x.txt", "cannot write"},
                                    {"-o x.txt --for Analytical", "--for"},
                                    {"-o x.txt --device 99", "99"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        expect_exit(2, "clave tune %s", cases[i][0]);
        assert_contains(shell_err, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_right_winner_is_kept_and_survives_ctrl_c),
        cmocka_unit_test(the_budget_ends_a_run),
        cmocka_unit_test(the_library_builds_what_the_file_says),
        cmocka_unit_test(a_candidate_runs_whatever_the_size),
        cmocka_unit_test(a_damaged_file_is_named_ignored_and_left_alone),
        cmocka_unit_test(bad_usage_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
