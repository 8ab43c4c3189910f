/* The tests' own matrices: every rank has a whole copy of each beside its tiles, and works out in
 * plain loops what those should hold. */
#ifndef CLAVE_TESTS_STARPU_DENSE_H
#define CLAVE_TESTS_STARPU_DENSE_H

#include "support/device.h"

#include <clave/starpu.h>
#include <complex.h>
#include <stdio.h>

extern int rank, rank_count, rounds;
extern const char *asked_precisions;

/* A view's elements by columns, as they are read: conjugated, mirrored, or with zeros and ones. */
typedef struct {
    int64_t rows, cols;
    double complex *at;
} dense;

#define AT(d, i, j) ((d).at[(i) + (j) * (d).rows])

typedef struct {
    clave_starpu_layout layout;
    clave_starpu_matrix view;
    dense values;
} twin;

/* Makes random values of that shape, and tiles that hold them when read as `view`. What the view
 * does not store is NaN. Of the layout, the precision, tile and grid count; a non-zero `ld` asks
 * for an array with so many spare rows, less one. A view with a structure is well conditioned. */
twin twin_make(uint64_t *seed, clave_starpu_layout layout, clave_starpu_matrix view, int64_t rows,
               int64_t cols);
void twin_store(const twin *t);
void twin_free(twin *t);

/* Fails unless this rank's tiles hold t->values, within `tolerance`, and NaN or the array's spare
 * rows are as they were. */
void twin_check(const twin *t, double tolerance, const char *what);

dense dense_flipped(dense a, bool conjugates); /* a new one */
void dense_multiply(double complex alpha, dense a, dense b, double complex beta, dense c);
void dense_solve(double complex alpha, dense a, clave_uplo uplo, dense b);
void dense_cholesky(dense a, clave_uplo uplo); /* with zeros in the other triangle */

/* Restarts the engine: on the first device, or on both. */
void restart(bool both_devices, int64_t device_bytes);

void random_problems_are_right(void **state);
void an_indefinite_matrix_gives_its_position(void **state);
void bad_arguments_are_refused_everywhere(void **state);
void a_failure_reaches_every_rank(void **state);
void too_little_memory_is_a_status(void **state);
void a_large_problem_stays_within_its_memory(void **state);
void what_fits_moves_once_and_early(void **state);
void a_tile_is_passed_on(void **state);
void a_cpu_works_in_place(void **state);
void a_cpus_tasks_overlap(void **state);
void a_failure_in_place_does_too(void **state);
void tiles_follow_memory_and_profile(void **state);

#endif
