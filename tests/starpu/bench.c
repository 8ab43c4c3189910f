/* `clave bench --engine starpu`, and the manual's program, as a user runs them. */
#include "support/rows.h"

#define ENGINE "clave bench --engine starpu --device pthread --samples 1 "
#define WATCHED "LD_PRELOAD=$BUILD/tests/libstarpu_watch.so "
#define SUITE                                                                                      \
    "printf '%%s\\n' 'gemm --transa c --alpha 1+2i --beta -1 -k 19' 'syrk --uplo upper --transa "  \
    "t' "                                                                                          \
    "'herk --beta 2' 'trsm --side right --transa c --diag unit -m 20' 'potrf --uplo upper' "       \
    "'potrs --nrhs 9' 'posv --nrhs 9 --uplo upper' "

/* Each rank leaves its exit status in a file, and mpirun has no cause to end the others. */
#define EACH_RANK(count, command)                                                                  \
    "rm -f status.*; mpirun -n " #count " sh -c '" command                                         \
    "; echo $? >status.$OMPI_COMM_WORLD_RANK' >out; cat status.*"

static double fact(size_t index, const char *name) {
    return number_field(json_object_get(row(index), "engine"), name);
}

static void assert_all_verified(const char *path, size_t count) {
    assert_int_equal(load_rows(path), count);
    for (size_t i = 0; i < count; i++) {
        assert_row(i, text_field(row(i), "library"), "ok");
        assert_true(number_field(row(i), "error") > 0 && number_field(row(i), "seconds") > 0);
        assert_string_equal(text_field(row(i), "mode"), "starpu");
    }
}

static void two_devices_share_every_routine(void **state) {
    (void)state;
    expect_exit(0, SUITE "| " ENGINE "--suite - -p z -n 45 --layout row --tile 16 --json out.json");
    assert_all_verified("out.json", 7);
    assert_int_equal(fact(0, "devices"), 2);
    assert_int_equal(fact(0, "tasks"), 3 * 3 * 2);
    assert_contains(shell_out, "1x1 ranks, tiles of 16, 2 devices: ");
    assert_contains(text_field(row(0), "command"), " --engine starpu --tile 16 ");
    expect_exit(0, ENGINE "gemm -p d --size 45 --against resident --json out.json");
    assert_all_verified("out.json", 2);
    assert_row(1, "resident", "ok");
}

static void ranks_meet_their_peers(void **state) {
    (void)state;
    expect_exit(0, SUITE "| mpirun -n 2 " ENGINE "--suite - -p z -n 140 --grid 2x1 --tile 64 "
                         "--host array --against scalapack,alone --json ranks.json");
    assert_all_verified("ranks.json", 21);
    assert_matches(shell_err, "\\[#* *\\] +[0-9]+% of call 1  gemm -p z");
    assert_true(fact(0, "bytes_received") > 0 && fact(2, "bytes_received") == 0);
    assert_int_equal(fact(0, "devices"), 2);
    assert_int_equal(fact(2, "devices"), 1);
    assert_int_equal(fact(1, "grid_rows"), 2);
    expect_exit(0, "mpirun -n 2 " ENGINE "gemm -p d -m 4096 -n 8 -k 8 --json ranks.json");
    assert_int_equal(load_rows("ranks.json"), 1);
    assert_int_equal(fact(0, "tile"), 4096 / 8); /* a triangle would have sixteen */
}

static void a_rank_needs_less_memory_among_more(void **state) {
    (void)state;
    double earlier[2] = {0};
    for (int ranks = 1; ranks <= 4; ranks *= 2) {
        expect_exit(0,
                    "mpirun -n %d clave bench potrf -p d --size 1534 --tile 128 --samples 1 "
                    "--engine starpu --device pthread --json memory.json -q",
                    ranks);
        assert_all_verified("memory.json", 1);
        assert_int_equal(fact(0, "grid_rows") * fact(0, "grid_cols"), ranks);
        const double bytes[] = {fact(0, "host_bytes"), fact(0, "process_bytes")};
        assert_true(ranks == 1 || (bytes[0] < earlier[0] && bytes[1] < earlier[1]));
        earlier[0] = bytes[0];
        earlier[1] = bytes[1];
    }
}

/* One element is off by a millionth, in the first call or the last; or the other triangle is hit.
 */
static void one_wrong_element_is_found(void **state) {
    (void)state;
    const char *const trials[] = {"WATCH_SPOILT_DOWNLOAD=2 " ENGINE "gemm",
                                  "WATCH_SPOILT_DOWNLOAD=18 " ENGINE "trsm",
                                  "WATCH_SPOILT_DOWNLOAD=3 " ENGINE "potrf",
                                  "WATCH_SPOILT_DOWNLOAD=1 WATCH_SPOILT_PLACE=1 " ENGINE "potrf"};
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
        expect_exit(1, WATCHED "%s -p d --size 45 --tile 16 --device-memory 1M", trials[i]);
        assert_contains(shell_out, "wrong: the error is");
    }
}

static void every_rank_ends_alike(void **state) {
    (void)state;
    expect_exit(0, EACH_RANK(2, "WATCH_FAILING_LAUNCH=$OMPI_COMM_WORLD_RANK " WATCHED ENGINE
                                "gemm -p d --size 45 --tile 16 --json failed.json"));
    assert_string_equal(shell_out, "1\n1\n");
    assert_int_equal(load_rows("failed.json"), 1);
    assert_row(0, "clave", "failed");
    assert_contains(text_field(row(0), "message"), "on rank 1: ");
    expect_exit(0, EACH_RANK(2, ENGINE "gemm --json no/such/folder.json"));
    assert_string_equal(shell_out, "2\n2\n");
}

static void limits_are_rows_and_mistakes_are_refused(void **state) {
    (void)state;
    expect_exit(
        0, "printf '%%s\\n' getrf 'gemm -p h' 'gemm --lda 2000' 'gemm --size 1M' gemm | " ENGINE
           "--suite - --tile 1024 --device-memory 8M --json limits.json");
    const char *const causes[] = {"has gemm, syrk", "has gemm, syrk", "tiles have no --lda",
                                  "the matrices take", "is allowed only 8388608"};
    assert_int_equal(load_rows("limits.json"), 5);
    for (size_t i = 0; i < 5; i++) {
        assert_row(i, "clave", "unsupported");
        assert_contains(text_field(row(i), "message"), causes[i]);
    }
    const char *const mistakes[][2] = {{"--tile 64", "need --engine starpu"},
                                       {"--against resident", "needs --engine starpu"},
                                       {"--engine starpu --cold", "takes no --mode"},
                                       {"--engine starpu --grid 2", "as in 2x4"},
                                       {"--engine starpu --grid 2x3", "for 6 ranks, not 1"},
                                       {"--engine starpu --device none", "unknown device"}};
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        expect_exit(2, "clave bench gemm %s", mistakes[i][0]);
        assert_contains(shell_err, mistakes[i][1]);
    }
    expect_exit(2, "STARPU_PERF_MODEL_DIR=limits.json/notes " ENGINE "gemm");
    assert_contains(shell_err, "StarPU cannot write to limits.json/notes/");
    expect_exit(0,
                "for r in 0 1; do PMI_SIZE=2 PMI_RANK=$r " ENGINE "potrf -n 1,2 --dry-run; done");
    assert_string_equal(shell_out, "potrf -p s -n 1\npotrf -p s -n 2\n");
    assert_string_equal(shell_err, "");
}

static void the_program_stands_without_starpu(void **state) {
    (void)state;
    expect_exit(
        0, "ldd $BUILD/bin/clave $BUILD/lib/libclave.so $BUILD/lib/clave/libclave_commands.so");
    assert_lacks(shell_out, "libstarpu");
    assert_lacks(shell_out, "libmpi");
    expect_exit(2,
                "mkdir -p bare/lib/clave && cp -r $BUILD/bin bare && cp $BUILD/lib/libclave.so.0 "
                "bare/lib && cp $BUILD/lib/clave/libclave_commands.so bare/lib/clave && "
                "bare/bin/clave bench gemm --engine starpu");
    assert_contains(shell_err, "apt install pkg-config libstarpu-dev libopenmpi-dev");
}

static void run_manuals_program(int status, const char *thread_level) {
    expect_exit(status,
                "sed -n 's/MPI_THREAD_MULTIPLE/%s/; /^```c$/,/^```$/p' '" SOURCE
                "/docs/starpu.md' | "
                "grep -v '^```' >solve.c && mpicc -std=c11 -Wall -Wextra -Werror solve.c "
                "-I'" SOURCE "/include' -L$BUILD/lib -Wl,-rpath,$BUILD/lib -lclave_starpu -lclave "
                "-lm && mpirun -n 2 ./a.out 600",
                thread_level);
}

static void the_manuals_program_runs(void **state) {
    (void)state;
    run_manuals_program(0, "MPI_THREAD_MULTIPLE");
    assert_matches(shell_out, "^info is 0, and the mean error [1-9]e-1[3-6]\n$");
    run_manuals_program(1, "MPI_THREAD_SINGLE");
    assert_contains(shell_err, "on rank 0: MPI must be started by MPI_Init_thread");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_devices_share_every_routine),
        cmocka_unit_test(ranks_meet_their_peers),
        cmocka_unit_test(a_rank_needs_less_memory_among_more),
        cmocka_unit_test(one_wrong_element_is_found),
        cmocka_unit_test(every_rank_ends_alike),
        cmocka_unit_test(limits_are_rows_and_mistakes_are_refused),
        cmocka_unit_test(the_program_stands_without_starpu),
        cmocka_unit_test(the_manuals_program_runs),
    };
    return cmocka_run_group_tests(tests, enter_scratch, forget_rows);
}
