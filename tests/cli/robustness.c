/* What goes wrong in a run costs no more than it must. unruly.c says what each length does. */
#include "support/rows.h"

#define AXPY QUICK "axpy --against openblas=$BUILD/tests/libunruly.so "
#define ON_IDLE_CLAVE "LD_PRELOAD=$BUILD/tests/libidle.so "

static void a_peer_costs_only_its_own_row(void **state) {
    (void)state;
    static const struct {
        const char *status, *message;
    } expected[] = {{"failed", "crashed"},
                    {"ok", ""},
                    {"failed", "ended the"},
                    {"wrong", "over the bound"},
                    {"wrong", "wrote outside"},
                    {"failed", "crashed"},
                    {"ok", ""}};
    expect_exit(0, "CLAVE_LOG=1 " AXPY "-n 4");
    assert_contains(shell_err, "chatter");
    expect_exit(0, "CLAVE_LOG=0 " AXPY "-n 2,4:8,100 --json out.json");
    assert_lacks(shell_out, "chatter");
    assert_lacks(shell_err, "chatter");
    assert_int_equal(load_rows("out.json"), 14);
    for (size_t i = 0; i < 7; i++) {
        assert_row(2 * i, "clave", "ok");
        assert_row(2 * i + 1, "openblas", expected[i].status);
        assert_contains(text_field(row(2 * i + 1), "message"), expected[i].message);
    }
}

/* Clave's row comes from an earlier run, so that a slow machine cannot make it look hung too. */
static void a_hang_is_stopped(void **state) {
    (void)state;
    expect_exit(0, QUICK "axpy -n 3 --json out.json");
    expect_exit(0, AXPY "-n 3 --timeout 0.3 --json out.json --resume");
    assert_int_equal(load_rows("out.json"), 2);
    assert_row(1, "openblas", "failed");
    assert_contains(text_field(row(1), "message"), "hung");
}

static void a_missing_peer_is_a_row(void **state) {
    (void)state;
    expect_exit(0,
                QUICK "axpy -n 9 --against clblas=/no/such.so,clblast=libm.so.6 --json out.json");
    assert_int_equal(load_rows("out.json"), 3);
    assert_row(1, "clblas", "unsupported");
    assert_contains(text_field(row(1), "message"), "/no/such.so");
    assert_row(2, "clblast", "unsupported");
    assert_contains(shell_out, "it is not clblast");
}

static void faults_of_clave_give_status_1(void **state) {
    (void)state;
    expect_exit(1, ON_IDLE_CLAVE QUICK "axpy -n 9 --against openblas --json out.json");
    load_rows("out.json");
    assert_row(0, "clave", "wrong");
    assert_row(1, "openblas", "ok");
    expect_exit(1,
                "IDLE_CRASH=1 " ON_IDLE_CLAVE QUICK "axpy -n 9 --against openblas --json out.json");
    load_rows("out.json");
    assert_row(0, "clave", "failed");
    assert_row(1, "openblas", "ok");
}

static void finished_rows_survive_and_resume(void **state) {
    (void)state;
    for (int killed = 0; killed <= 1; killed++) {
        expect_exit(killed ? 137 : 130, AXPY "-n 20,21,%d,22 --json out.json; exit $?", 9 + killed);
        assert_int_equal(load_rows("out.json"), 4);
        double seconds = number_field(row(2), "seconds");
        expect_exit(0, QUICK "axpy -n 20:23 --against openblas --json out.json --resume --csv -");
        assert_int_equal(load_rows("out.json"), 8);
        assert_true(number_field(row(2), "seconds") == seconds);
        assert_string_equal(text_field(row(7), "case"), "axpy -p s -n 23");
        assert_contains(shell_out, "axpy -p s -n 20,clave");
        assert_lacks(shell_err, "--no-verify");
    }
}

static void unchecked_rows_are_named_on_resuming(void **state) {
    (void)state;
    expect_exit(0, QUICK "axpy -n 9 --json out.json --no-verify");
    expect_exit(0, QUICK "axpy -n 9 --json out.json --resume");
    assert_contains(shell_err, "--no-verify");
}

static void bad_input_loses_no_file(void **state) {
    (void)state;
    expect_exit(2,
                "echo '{\"format\": 1, \"res' >cut.json; " QUICK "axpy --json cut.json --resume");
    assert_contains(shell_err, "cut.json: damaged");
    expect_exit(2, QUICK "gemm --size 8 --lda 7 --json cut.json");
    expect_exit(2, QUICK "gemm --device nonesuch --json cut.json");
    expect_exit(2, QUICK "--suite cut.json --json cut.json");
    expect_exit(0, "grep -q res cut.json");
    expect_exit(2, "echo axpy >suite.txt; " QUICK "--suite suite.txt --csv ./suite.txt");
    expect_exit(0, "grep -qx axpy suite.txt");
    expect_exit(2, QUICK "axpy -n 9 --json /dev/full");
    assert_contains(shell_err, "cannot write /dev/full");
    expect_exit(2, "clave bench axpy --dry-run >/dev/full");
    assert_contains(shell_err, "cannot write standard output");
}

static void a_budget_ends_the_run(void **state) {
    (void)state;
    expect_exit(0, "clave bench --no-roofline axpy -n 1:100000 --budget 0.001 --json out.json");
    assert_contains(shell_err, "the budget ran out");
    assert_true(load_rows("out.json") < 100000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_peer_costs_only_its_own_row),
        cmocka_unit_test(a_hang_is_stopped),
        cmocka_unit_test(a_missing_peer_is_a_row),
        cmocka_unit_test(faults_of_clave_give_status_1),
        cmocka_unit_test(finished_rows_survive_and_resume),
        cmocka_unit_test(unchecked_rows_are_named_on_resuming),
        cmocka_unit_test(bad_input_loses_no_file),
        cmocka_unit_test(a_budget_ends_the_run),
    };
    return cmocka_run_group_tests(tests, enter_scratch, forget_rows);
}
