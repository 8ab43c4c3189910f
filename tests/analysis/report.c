/* `clave report`, on files whose times are chosen, and on those of two real ranks. */
#include "results.h"
#include "runtime/integers.h"
#include "support/shell.h"

static void write_sweep(const char *path, const char *device_name, const char *label) {
    const test_row rows[] = {
        {64, 1e-5, 0.05, .label = label},
        {64, 2e-5, 0.05, "peer", .label = label},
        {128, 5e-5, 0.05, .label = label},
        {128, 9e-5, 0.05, "peer", .label = label},
        {256, 9e-4, 0.05, "peer", "wrong", .label = label},
        {0},
    };
    write_results(path, device_name, 1, rows);
}

static void the_page_stands_alone(void **state) {
    (void)state;
    write_sweep("sweep.json", "Test GPU", NULL);
    expect_exit(0, "clave report sweep.json && grep -c '<svg' report.html");
    assert_string_equal(shell_out, "4\n");
    expect_exit(0, "cat report.html");
    assert_contains(shell_out, "m = n = k");
    assert_contains(shell_out, "<td class=\"number\">83.9</td>"); /* 2 * 128^3 / 50 us */
    assert_contains(shell_out, "<tr class=\"wrong\"");
    assert_lacks(shell_out, "<?xml");
    expect_exit(1, "grep -E '<script|<link|src=|href=.[^#]' report.html");
}

static void draws_each_image(void **state) {
    (void)state;
    static const char *const plots[][2] = {{"rate", "GFLOP/s"},
                                           {"speedup", "gemm -p s -m 128"},
                                           {"roofline", "roof of -p s"},
                                           {"accuracy", "error over its bound"}};
    write_sweep("sweep.json", "Test GPU", NULL);
    for (size_t i = 0; i < COUNT(plots); i++) {
        expect_exit(0, "clave report sweep.json --plot %s -o a.svg && cat a.svg", plots[i][0]);
        assert_contains(shell_out, plots[i][1]);
        assert_contains(shell_out, "peer");
    }
    expect_exit(0, "clave report sweep.json --only '-m 64' -o one.png && head -c 4 one.png");
    assert_string_equal(shell_out, "\x89PNG");
}

static void text_stays_text(void **state) {
    (void)state;
    static const char *const texts[] = {
        "<b>a</b> & \"c\" </svg><b>", "`touch ran`", "'; system 'touch ran' #",   "\"`touch ran`\"",
        "x\nsystem 'touch ran'\n",    "ends in \\",  "100%s %d @x $1 a_b^c {/d}", "]]> &#x; &lt;",
    };
    write_sweep("plain.json", "Test GPU", NULL);
    for (size_t i = 0; i < COUNT(texts); i++) {
        write_sweep("odd.json", texts[i], texts[i]);
        expect_exit(0, "clave report plain.json odd.json && test ! -e ran && cat report.html");
        assert_lacks(shell_out, "<b>");
        assert_lacks(shell_out, "&#x;");
    }
    write_sweep("odd.json", "Test GPU", "it's 5%s a_b <é> `x`");
    expect_exit(0, "clave report plain.json odd.json -o odd.svg && cat odd.svg");
    assert_contains(shell_out, "it's 5%s a_b &lt;é> `x`");
}

static void a_failure_keeps_the_old_report(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"head -c 99 one.json >cut.json; clave report cut.json", "cut.json: damaged"},
        {"PATH=$BUILD/bin clave report one.json", "install gnuplot"},
        {"clave report one.json --plot speedup", "needs right results of Clave and of a peer"},
        {"clave report one.json --plot rooflin3", "not 'rooflin3'"},
        {"clave report one.json --only fft", "no case contains 'fft'"},
        {"clave report", "name the result files"},
    };
    WRITE_RESULTS("one.json", {8, .seconds = 1});
    for (size_t i = 0; i < COUNT(cases); i++) {
        expect_exit(2, "echo old >kept.svg; %s -o kept.svg", cases[i][0]);
        assert_contains(shell_err, cases[i][1]);
        expect_exit(0, "test \"$(cat kept.svg)\" = old");
    }
    expect_exit(2, "clave report one.json -o one.json");
    expect_exit(2, "clave report one.json -o no/such/folder.html");
}

static void joins_the_ranks_of_mpirun(void **state) {
    (void)state;
    expect_exit(0, "mpirun --allow-run-as-root --oversubscribe --bind-to none -n 2 "
                   "clave bench copy -p s -n 10:50:10 --samples 3 --no-roofline --json mpi.json");
    expect_exit(0, "clave compare mpi.rank0.json mpi.json");
    assert_matches(shell_out, ", 2 new\n");
    expect_exit(0, "clave report mpi.json && grep -c '<td>copy -p s' report.html");
    assert_string_equal(shell_out, "5\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_stands_alone),
        cmocka_unit_test(draws_each_image),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(a_failure_keeps_the_old_report),
        cmocka_unit_test(joins_the_ranks_of_mpirun),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
