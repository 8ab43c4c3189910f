/* libclave_starpu, alone or as one of mpirun's ranks, from 1 to 4. `test_starpu sdcz 20` runs only
 * the random problems, in those precisions and twenty times as many, on any number of ranks. */
#include "dense.h"
#include "watch.h"

#include <mpi.h>
#include <stdlib.h>

int rank, rank_count = 1, rounds = 1;
const char *asked_precisions;

void restart(bool both_devices, int64_t device_bytes) {
    clave_starpu_stop();
    size_t count = 0;
    cl_device_id all[64], cpu = NULL;
    assert_ok(clave_list_devices(all, 64, &count));
    assert_ok(clave_find_device("pthread", 0, &cpu));
    char index[8] = "";
    for (size_t i = 0; i < count && i < 64; i++)
        if (all[i] == cpu)
            snprintf(index, sizeof index, "%zu", i);
    assert_ok(clave_starpu_start(&(clave_starpu_options){.device = both_devices ? "pthread" : index,
                                                         .device_bytes = device_bytes}));
    assert_int_equal(clave_starpu_devices(NULL, 0), both_devices && rank_count == 1 ? 2 : 1);
    watch_reset();
}

static void nothing_works_before_the_start(void **state) {
    (void)state;
    clave_starpu_matrix m = {0};
    clave_starpu_layout layout = {.precision = CLAVE_DOUBLE, .rows = 1, .cols = 1, .tile = 1};
    assert_int_equal(clave_starpu_create(&layout, &m), CLAVE_BAD_VALUE);
    assert_string_equal(clave_last_error(), "clave_starpu_start must come first");
    assert_int_equal(clave_starpu_potrf(NULL, m, &(int64_t){0}), CLAVE_BAD_VALUE);
    assert_int_equal(clave_starpu_tile_size(CLAVE_DOUBLE, 1000, 0), 0);
    clave_starpu_options options = {.device = rank == rank_count - 1 ? "no such device" : NULL};
    assert_int_equal(clave_starpu_start(&options), CLAVE_BAD_VALUE);
    clave_starpu_stop();
}

int main(int argc, char **argv) {
    asked_precisions = argc > 1 ? argv[1] : NULL;
    rounds = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 1;
    bool is_launched = getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMI_SIZE");
    if (is_launched) {
        MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &(int){0});
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
        setenv("CMOCKA_TEST_ABORT", "1", 1); /* or the other ranks would wait for this one */
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_works_before_the_start),
        cmocka_unit_test(random_problems_are_right),
        cmocka_unit_test(an_indefinite_matrix_gives_its_position),
        cmocka_unit_test(bad_arguments_are_refused_everywhere),
        cmocka_unit_test(a_failure_reaches_every_rank),
        cmocka_unit_test(too_little_memory_is_a_status),
        cmocka_unit_test(a_large_problem_stays_within_its_memory),
        cmocka_unit_test(what_fits_moves_once_and_early),
        cmocka_unit_test(a_tile_is_passed_on),
        cmocka_unit_test(tiles_follow_memory_and_profile),
        cmocka_unit_test(a_cpu_works_in_place),
        cmocka_unit_test(a_cpus_tasks_overlap),
        cmocka_unit_test(a_failure_in_place_does_too),
    };
    if (argc > 1)
        cmocka_set_test_filter("random_*");
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    clave_starpu_stop();
    if (is_launched)
        MPI_Finalize();
    return failures;
}
