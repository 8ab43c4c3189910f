/* Short of memory, a command says so: it never goes on without some of the rows. */
#include "support/rows.h"

#include <stdlib.h>

/* 2,000 rows, of which the last is wrong in new.json. */
static void write_results(void) {
    expect_exit(0, QUICK "axpy -n 9 --json one.json && "
                         "awk '/\"case\"/ { for (i = 1; i <= 2000; i++) { row = $0; "
                         "sub(/-n 9/, \"-n \" i, row); print row (i < 2000 ? \",\" : \"\") } next }"
                         " 1' one.json >old.json && "
                         "sed '/-n 2000\"/s/\"ok\"/\"wrong\"/' old.json >new.json");
    assert_int_equal(load_rows("new.json"), 2000);
    assert_row(1999, "clave", "wrong");
}

/* Closes in on the least memory that gives `status` and the usual output, from limits at which the
 * program starts. Each limit that is tried gives that, or status 2 and the cause. */
static void expect_all_or_nothing(const char *command, int status) {
    expect_exit(status, "%s >whole", command);
    expect_exit(0,
                "low=1000; until (ulimit -v $low; clave --version) >out 2>&1; "
                "do low=$((low + 500)); done; low=$((low + 500)); high=$((low + 131072)); "
                "refusals=0; while [ $((high - low)) -gt 32 ]; do limit=$(((low + high) / 2)); "
                "  (ulimit -v $limit; %s) >out 2>err; status=$?; "
                "  if [ $status = %d ] && cmp -s out whole; then high=$limit; "
                "  elif [ $status = 2 ] && grep -q memory err; "
                "  then low=$limit; refusals=$((refusals + 1)); "
                "  else echo status $status under $limit; cat err; exit 1; fi; "
                "done; echo $refusals",
                command, status);
    assert_true(strtol(shell_out, NULL, 10) > 0);
}

static void compare_drops_no_row(void **state) {
    (void)state;
    write_results();
    expect_all_or_nothing("clave compare old.json new.json", 1);
}

/* A script stands in for gnuplot, whose libraries alone would take more than the limit. */
static void a_report_drops_no_row(void **state) {
    (void)state;
    write_results();
    expect_exit(0, "printf '#!/bin/sh\\necho \"<svg/>\"' >gnuplot && chmod +x gnuplot");
    expect_all_or_nothing("PATH=.:$PATH clave report new.json && cat report.html", 0);
}

static void a_sweep_forgets_no_case(void **state) {
    (void)state;
    expect_all_or_nothing("clave bench dot -n 1:6000,1:6000 --dry-run", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compare_drops_no_row),
        cmocka_unit_test(a_report_drops_no_row),
        cmocka_unit_test(a_sweep_forgets_no_case),
    };
    return cmocka_run_group_tests(tests, enter_scratch, forget_rows);
}
