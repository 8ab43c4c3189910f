/* `clave run`, on a program whose own search path (DT_RPATH) leads to another clFFT. */
#include "support/shell.h"

#define PROBE "\"$BUILD/tests/run_probe\""

static void displaces_the_original(void **state) {
    (void)state;
    expect_exit(1, PROBE " alone");
    assert_string_equal(shell_out, "original alone\n");
    expect_exit(2, "clave run " PROBE " --help '$x `y`'");
    assert_string_equal(shell_out, "clave $x `y`\n");
    expect_exit(1, "clave run --no-preload -- " PROBE " x");
    assert_string_equal(shell_out, "original x\n");
}

static void keeps_the_users_paths(void **state) {
    (void)state;
    expect_exit(0, "LD_LIBRARY_PATH=/mine LD_PRELOAD=libm.so.6 clave run --cblas "
                   "printenv LD_LIBRARY_PATH LD_PRELOAD");
    assert_matches(shell_out, "^/.*/lib/clave:/mine\n/.*/libclave_cblas.so:.*:libm.so.6\n$");
}

static void works_from_a_moved_tree(void **state) {
    (void)state;
    expect_exit(0, "mkdir moved && cp -a \"$BUILD/bin\" \"$BUILD/lib\" moved && "
                   "ln -s moved/bin/clave link && ./link run printenv LD_PRELOAD");
    assert_contains(shell_out, "/moved/lib/clave/libclFFT.so.2");
    expect_exit(0, "mv moved 'a space' && 'a space/bin/clave' run cat /proc/self/maps");
    assert_contains(shell_out, "/a space/lib/clave/libclFFT.so");
    assert_contains(shell_err, "RPATH");
    expect_exit(2, "rm 'a space'/lib/clave/libclBLAS.*; 'a space/bin/clave' run true");
    assert_contains(shell_err, "libclBLAS.so.2");
}

static void names_what_is_wrong(void **state) {
    (void)state;
    expect_exit(2, "clave run ./absent");
    assert_contains(shell_err, "cannot start './absent': No such file");
    expect_exit(2, "clave run");
    assert_contains(shell_err, "name a program");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(displaces_the_original),
        cmocka_unit_test(keeps_the_users_paths),
        cmocka_unit_test(works_from_a_moved_tree),
        cmocka_unit_test(names_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
