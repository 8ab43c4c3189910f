/* Sharing a suite among the processes of a launcher. */
#include "support/rows.h"

#define SLURM "SLURM_PROCID=2 SLURM_STEP_NUM_TASKS=3 "

static void ranks_share_a_suite(void **state) {
    (void)state;
    expect_exit(0, "command -v mpirun || true");
    if (!*shell_out)
        skip();
    expect_exit(0, "mpirun --allow-run-as-root --oversubscribe -n 2 " QUICK
                   "axpy -n 11:15 --json out.json");
    assert_int_equal(load_rows("out.rank0.json"), 3);
    assert_int_equal(load_rows("out.rank1.json"), 2);
    assert_string_equal(text_field(row(1), "case"), "axpy -p s -n 14");
    assert_int_equal(number_field(machine(), "rank"), 1);
}

static void a_share_is_announced(void **state) {
    (void)state;
    expect_exit(0, SLURM "clave bench dot -n 1:7,3 --dry-run");
    assert_string_equal(shell_out, "dot -p s -n 3\ndot -p s -n 6\n");
    assert_contains(shell_err, "rank 2 of 3 takes 2 of 7 cases, by SLURM_PROCID and SLURM_STEP_");
    expect_exit(0, "PMI_RANK=0 PMI_SIZE=4 " QUICK "axpy -n 1:5 -q");
    assert_contains(shell_err, "rank 0 of 4 takes 2 of 5 cases, by PMI_RANK and PMI_SIZE");
    expect_exit(0, "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1 clave bench dot --dry-run");
    assert_string_equal(shell_err, "");
}

static void an_empty_share_leaves_no_stale_rows(void **state) {
    (void)state;
    expect_exit(0, "echo stale >idle.rank2.json; " SLURM QUICK "axpy -n 9 --json idle.json");
    assert_contains(shell_err, "takes 0 of 1 cases");
    assert_int_equal(load_rows("idle.rank2.json"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_share_a_suite),
        cmocka_unit_test(a_share_is_announced),
        cmocka_unit_test(an_empty_share_leaves_no_stale_rows),
    };
    return cmocka_run_group_tests(tests, enter_scratch, forget_rows);
}
