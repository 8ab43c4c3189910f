/* `clave compare`, on files whose times are chosen. */
#include "results.h"
#include "runtime/integers.h"
#include "support/shell.h"

#include <jansson.h>
#include <stdio.h>

static void gives_each_verdict(void **state) {
    (void)state;
    static const struct {
        test_row before, after; /* size 0 leaves one out */
        const char *flags, *verdict;
        int status;
    } cases[] = {
        {{8, 1, .noise = 0.01}, {8, 1.01, .noise = 0.01}, "", "same", 0},
        {{8, 1, .noise = 0.01}, {8, 1.1, .noise = 0.01}, "", "slower", 1},
        {{8, 1, .noise = 0.01}, {8, 0.9, .noise = 0.01}, "", "faster", 0},
        {{8, 1, .noise = 0.01}, {8, 1.1, .noise = 0.01}, "--threshold 20%", "same", 0},
        {{8, 1, .noise = 0.001}, {8, 1.02, .noise = 0.001}, "--threshold 1", "slower", 1},
        {{8, 1, .noise = 0.2}, {8, 1.1, .noise = 0.2}, "", "inconclusive", 0},
        {{8, 1, .noise = 0.2}, {8, 2, .noise = 0.2}, "", "slower", 1},
        {{8, 1, .noise = 0.01},
         {8, 1.25, .noise = 0.1},
         "",
         "inconclusive",
         0}, /* a busy machine */
        {{8, 1, .samples = 1}, {8, 2, .samples = 1}, "", "inconclusive", 0},
        {{8, 1, .status = "ok"}, {0}, "", "missing", 1},
        {{8, 1, .status = "ok"}, {8, 1, .status = "unsupported"}, "", "missing", 1},
        {{8, 1, .status = "ok"}, {8, 0.5, .status = "wrong"}, "", "wrong", 1},
        {{8, 1, .status = "ok"}, {8, 1, .status = "failed"}, "", "failed", 1},
        {{8, 1, .status = "wrong"}, {8, 2, .status = "ok"}, "", "fixed", 0},
        {{8, 1, .status = "unsupported"}, {8, 1, .status = "unsupported"}, "", "unsupported", 0},
        {{0}, {8, 1, .status = "ok"}, "", "new", 0},
        {{0}, {8, 1, .status = "wrong"}, "", "wrong", 1},
        {{0}, {8, 1, .status = "Wrong"}, "", "wrong", 1},
        {{8, 1, .status = "OK"}, {8, 2, .status = "ok"}, "", "slower", 1},
        {{8, 1, .library = "peer"}, {8, 2, .library = "peer"}, "", "slower", 0},
        {{8, 1, .library = "peer"}, {8, 2, .library = "peer"}, "--library peer", "slower", 1},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        WRITE_RESULTS("old.json", {4, .seconds = 1}, cases[i].before);
        WRITE_RESULTS("new.json", {4, .seconds = 1}, cases[i].after);
        expect_exit(cases[i].status, "clave compare old.json new.json %s", cases[i].flags);
        char pattern[64];
        snprintf(pattern, sizeof pattern, "-k 8 [^\n]* %s\n", cases[i].verdict);
        assert_matches(shell_out, pattern);
    }
}

static void writes_the_interval(void **state) {
    (void)state;
    WRITE_RESULTS("old.json", {8, 1, .noise = 0.021});
    WRITE_RESULTS("new.json", {8, 2, .noise = 0.021});
    expect_exit(1, "clave compare old.json new.json --json changes.json");
    json_t *file = json_load_file("changes.json", 0, NULL);
    double ratio = 0;
    double high = 0;
    assert_int_equal(
        json_unpack(file, "{s[{sf sf}]}", "comparisons", "ratio", &ratio, "high", &high), 0);
    json_decref(file);
    assert_float_equal(ratio, 2, 1e-6);
    /* The median deviation is 1%, and t is 2.086: 2 exp(2.086 * 0.7 * 0.014826 * sqrt(2)). */
    assert_float_equal(high, 2.0622, 1e-3);
    /* Among five cases, each interval holds with 99%, and t is 2.845. */
    WRITE_RESULTS("old.json", {8, 1, .noise = 0.021}, {1, .seconds = 1}, {2, .seconds = 1},
                  {3, .seconds = 1}, {4, .seconds = 1});
    expect_exit(1, "clave compare old.json new.json");
    assert_contains(shell_out, "1.92 to 2.09");
}

static void json_replaces_no_results(void **state) {
    (void)state;
    WRITE_RESULTS("old.json", {8, 1, .noise = 0.01});
    WRITE_RESULTS("new.json", {8, 2, .noise = 0.01});
    expect_exit(2, "clave compare old.json new.json --json ./new.json");
    assert_contains(shell_err, "holds results");
    for (int run = 0; run < 2; run++) /* an earlier comparison is replaced */
        expect_exit(1, "clave compare old.json new.json --json again.json");
    expect_exit(1, "clave compare old.json new.json --json - >piped.json");
    expect_exit(0, "cmp again.json piped.json");
}

static void more_runs_settle_it(void **state) {
    (void)state;
    expect_exit(0, "mkdir before after");
    for (int run = 0; run < 9; run++) {
        char path[32];
        snprintf(path, sizeof path, "before/%d.json", run);
        WRITE_RESULTS(path, {8, 1, .noise = 0.1});
        snprintf(path, sizeof path, "after/%d.json", run);
        WRITE_RESULTS(path, {8, 1.2, .noise = 0.1});
    }
    expect_exit(0, "clave compare before/0.json after/0.json");
    assert_contains(shell_out, "1 inconclusive");
    expect_exit(1, "clave compare before after");
    expect_exit(1, "clave compare 'before/*.json' 'after/*'");
    expect_exit(2, "clave compare before/*.json after/*.json");
    assert_contains(shell_err, "a folder or a quoted pattern");
}

static void reads_ranks_together(void **state) {
    (void)state;
    WRITE_RESULTS("whole.json", {4, .seconds = 1}, {8, .seconds = 2});
    write_results("split[1].rank0.json", "Test GPU", 2, (test_row[]){{4, .seconds = 1}, {0}});
    write_results("split[1].rank1.json", "Test GPU", 2, (test_row[]){{8, .seconds = 2}, {0}});
    expect_exit(0, "clave compare whole.json 'split[1].json'");
    assert_contains(shell_out, "2 same");
    assert_string_equal(shell_err, "");
    expect_exit(0, "clave compare split*.json whole.json");
    assert_contains(shell_out, "2 same");
    expect_exit(0, "for rank in 0 1; do cp split*$rank.json by.ranking.rank$rank.json; done; "
                   "clave compare by.ranking.rank*.json whole.json");
    assert_contains(shell_out, "2 same");
    expect_exit(1, "rm split*rank1.json; clave compare whole.json 'split[1].json'");
    assert_contains(shell_err, "2 ranks");
    assert_contains(shell_out, "1 missing");
    expect_exit(2, "cp whole.json 'split[1].json'; clave compare whole.json 'split[1].json'");
    assert_contains(shell_err, "stale");
}

static void refuses_bad_input(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"head -c 200 good.json", "damaged at line 1"},
        {"true", "damaged"},
        {"echo '[1]'", "no result file"},
        {"sed 's/\"format\": 1/\"format\": 2/' good.json", "format 2"},
        {"sed 's/\"format\": 1/\"format\": \"1\"/' good.json", "not a number"},
        {"sed 's/\"samples\": \\[/&\"x\", /' good.json", "'samples'"},
        {"sed 's/\"seconds\": /&-/' good.json", "'seconds'"},
        {"sed 's/\"ok\"/\"fine\"/' good.json", "'status'"},
    };
    WRITE_RESULTS("good.json", {8, .seconds = 1});
    for (size_t i = 0; i < COUNT(cases); i++) {
        expect_exit(2, "%s >bad.json; clave compare good.json bad.json", cases[i][0]);
        assert_contains(shell_err, "bad.json");
        assert_contains(shell_err, cases[i][1]);
    }
    expect_exit(2, "clave compare good.json absent.json");
    assert_contains(shell_err, "absent.json: No such file");
    expect_exit(2, "clave compare good.json good.json --treshold 3");
    assert_contains(shell_err, "did you mean '--threshold'");
    expect_exit(2, "clave compare good.json good.json --threshold -3");
    expect_exit(2, "clave compare good.json good.json --library nobody");
    expect_exit(2, "clave compare good.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_each_verdict),  cmocka_unit_test(writes_the_interval),
        cmocka_unit_test(more_runs_settle_it), cmocka_unit_test(reads_ranks_together),
        cmocka_unit_test(refuses_bad_input),   cmocka_unit_test(json_replaces_no_results),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
