/* `clave run` replaces the originals, whatever path leads to them, and changes nothing else. */
#include "support/shell.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROBE "\"$BUILD/tests/run_probe\""
#define OPEN "\"$BUILD/tests/run_opener\" "
#define ENVIRONMENT "\"$BUILD/tests/environment\""

static void displaces_the_original(void **state) {
    (void)state;
    expect_exit(1, PROBE " alone");
    assert_string_equal(shell_out, "original alone\n");
    expect_exit(2, "clave run " PROBE " --help '$x `y`'");
    assert_string_equal(shell_out, "clave $x `y`\n");
    expect_exit(1, "clave run --no-preload -- " PROBE " x");
    assert_string_equal(shell_out, "original x\n");
}

/* The stand-in's clfftTeardown gives 2; 1 if its inner call came to Clave; and Clave's gives 0. */
static void replaces_a_library_whole(void **state) {
    (void)state;
    expect_exit(0, "cp -r " ENVIRONMENT " . && cd environment && for name in libclFFT.so.2.12.2 "
                   "libclFFT-0a1b2c3d.so.2 libclFFT_mine.so; do cp libclFFT.so.2 $name && "
                   "clave run " OPEN "$PWD/$name clfftTeardown; done");
    assert_string_equal(shell_out, "0 own\n0 own\n2 own\n");
    expect_exit(1, "clave run " OPEN "./absent/libclFFT.so.2 clfftTeardown");
    expect_exit(
        0,
        "LD_PRELOAD=$PWD/environment/libclFFT.so.2 \"$BUILD/bin/clave\" run printenv LD_PRELOAD");
    assert_matches(shell_out, "^/[^:]*/lib/clave/libclFFT.so.2:/[^:]*/libclFFT.so.2\n$");
}

static void keeps_the_programs_opencl_loader(void **state) {
    (void)state;
    expect_exit(0, "for run in '' 'clave run' 'clave run --cblas'; do $run " OPEN ENVIRONMENT
                   "/plug_in.so plug_in; "
                   "$run " OPEN ENVIRONMENT "/libclFFT.so.2 clfftSetup; done");
    assert_string_equal(shell_out, "2 own\n1 own\n0 own\n0 own\n0 own\n0 own\n");
    expect_exit(0, "clave run " OPEN "libclFFT.so.2 clfftSetup");
    assert_string_equal(shell_out, "0 system\n");
    expect_exit(0, "clave run cat /proc/self/maps");
    assert_lacks(shell_out, "libOpenCL");
}

static void keeps_the_users_paths(void **state) {
    (void)state;
    expect_exit(0, "LD_LIBRARY_PATH=/mine LD_PRELOAD=libm.so.6 clave run --cblas "
                   "printenv LD_LIBRARY_PATH LD_PRELOAD");
    assert_matches(shell_out, "^/.*/lib/clave:/mine\n/.*/libclave_cblas.so:libm.so.6\n$");
}

static void works_from_a_moved_tree(void **state) {
    (void)state;
    expect_exit(0, "mkdir 'a space' && cp -a \"$BUILD/bin\" \"$BUILD/lib\" 'a space' && "
                   "ln -s 'a space/bin/clave' link && ./link run --cblas cat /proc/self/maps");
    assert_contains(shell_out, "/a space/lib/clave/libclave_cblas.so");
    expect_exit(1, "./link run " PROBE " x");
    assert_string_equal(shell_out, "clave x\n");
    expect_exit(2, "rm 'a space'/lib/clave/libclBLAS.*; ./link run true");
    assert_contains(shell_err, "libclBLAS.so.2");
}

static void ends_with_a_count(void **state) {
    (void)state;
    expect_exit(7, "clave run sh -c 'echo out; exit 7'");
    assert_string_equal(shell_out, "out\n");
    assert_string_equal(shell_err, "clave: no call reached Clave\n");
    expect_exit(0, "clave run " PROBE);
    assert_string_equal(shell_err, "clave: 0 calls refused\n");
    expect_exit(0, "clave run --cblas " OPEN "libclave_cblas.so cblas_sasum");
    assert_string_equal(shell_err, "clave: 0 calls refused\n");
    expect_exit(0, "mkdir inner && CLAVE_TRACE=calls clave run sh -c 'for folder in . inner; do "
                   "cd $folder; " OPEN "libclFFT.so clfftDestroyPlan; done' && cat calls");
    assert_matches(shell_err, "^clave: 2 calls refused .*a pointer is NULL \\(status -37\\)\n$");
    assert_matches(shell_out, "\n(# refused [^\n]*\n){2}$");
    expect_exit(3, "ulimit -f 0; clave run sh -c 'exit 3'");
}

static void hands_over_files_and_signals(void **state) {
    (void)state;
    expect_exit(0, "trap '' HUP CHLD; show='grep ^Sig[BI] /proc/self/status; ls /proc/self/fd'; "
                   "sh -c \"$show\" 5<&0 >alone; clave run sh -c \"$show\" 5<&0 | diff alone -");
    /* The reader sees the end of the pipe while the program still runs. */
    expect_exit(0, "mkfifo back; echo in | clave run sh -c 'cat; exec >&-; : <back' | "
                   "{ timeout 20 cat; ended=$?; : >back; exit $ended; }");
    assert_string_equal(shell_out, "in\n");
}

/* Starts the listener under `clave run`, in a group of its own. `out` is its stdout. */
static pid_t start_listener(int *out) {
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    pid_t clave = fork();
    if (clave == 0) {
        setpgid(0, 0);
        signal(SIGINT, SIG_DFL);
        signal(SIGTSTP, SIG_DFL);
        dup2(ends[1], STDOUT_FILENO);
        execlp("sh", "sh", "-c",
               "exec \"$BUILD/bin/clave\" run \"$BUILD/tests/run_listener\" 2>.err", NULL);
        _exit(1);
    }
    close(ends[1]);
    *out = ends[0];
    assert_int_equal(read(*out, &(char){0}, 1), 1);
    return clave;
}

static int status_of(pid_t clave) {
    int status;
    assert_int_equal(waitpid(clave, &status, WUNTRACED), clave);
    return status;
}

/* The end of its stdout shows that the program is gone. */
static void assert_gone(int out) {
    assert_int_equal(read(out, &(char){0}, 1), 0);
    close(out);
}

static void a_signal_arrives_once(void **state) {
    (void)state;
    int out;
    pid_t clave = start_listener(&out);
    kill(-clave, SIGTSTP);
    int status = status_of(clave);
    kill(-clave, SIGCONT);
    assert_true(WIFSTOPPED(status) && WSTOPSIG(status) == SIGTSTP);
    kill(clave, SIGRTMIN);
    kill(-clave, SIGRTMIN);
    kill(clave, SIGRTMIN + 1);
    status = status_of(clave);
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), 2);
    assert_gone(out);
}

static void dies_with_the_program(void **state) {
    (void)state;
    const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    for (int i = 0; i < 3; i++) {
        int out;
        pid_t clave = start_listener(&out);
        kill(clave, signals[i]);
        int status = status_of(clave);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == signals[i]);
        assert_gone(out);
    }
}

static void names_what_is_wrong(void **state) {
    (void)state;
    expect_exit(2, "clave run ./absent");
    assert_contains(shell_err, "cannot start './absent': No such file");
    assert_lacks(shell_err, "reached");
    expect_exit(2, "clave run");
    assert_contains(shell_err, "name a program");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(displaces_the_original),
        cmocka_unit_test(replaces_a_library_whole),
        cmocka_unit_test(keeps_the_programs_opencl_loader),
        cmocka_unit_test(keeps_the_users_paths),
        cmocka_unit_test(ends_with_a_count),
        cmocka_unit_test(hands_over_files_and_signals),
        cmocka_unit_test(a_signal_arrives_once),
        cmocka_unit_test(dies_with_the_program),
        cmocka_unit_test(works_from_a_moved_tree),
        cmocka_unit_test(names_what_is_wrong),
    };
    alarm(120); /* a lost signal would hang */
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
