/* The command line of the level-3 tests: [PRECISIONS [small|usual|large [TEST]]], as in
 * "test_gemm sd large". The default is every precision, with large sizes on a GPU alone.
 * TEST_VECTOR_BYTES=16 or 64 builds the cpu kernels for the vectors of another kind of CPU.
 * TEST_AS_NVIDIA=1 gives any device those of the nvidia path's kernels that are plain OpenCL C. */
#ifndef CLAVE_TESTS_SCOPE_H
#define CLAVE_TESTS_SCOPE_H

#include "support/device.h"

typedef enum { SMALL, USUAL, LARGE } test_scale;

void read_scope(int argc, char **argv);
test_scale scale(void);

bool is_chosen(clave_precision precision);

/* open_device, with those vectors. */
int open_scope(void **state);

/* Has the library plan for so many compute units, and gives the number that it had. */
int pose_units(int units);

/* The same for the bytes of its memory. */
int64_t pose_memory(int64_t bytes);

/* Calls `trial` for each tile of the device's first GEMM kernel for that precision, with no other
 * left to the library. True where all were right. */
bool with_each_tile(uint64_t *seed, clave_precision precision,
                    bool (*trial)(uint64_t *seed, clave_precision precision));

/* A test that calls `trial` `count` times in each chosen precision, a tenth as often at the small
 * scale. A trial prints its case and returns false when the result is wrong. */
typedef struct {
    bool (*trial)(uint64_t *seed, clave_precision precision);
    int count;
} trials;

void run_trials(void **state);
#define TRIALS(trial, count)                                                                       \
    {                                                                                              \
#trial, run_trials, NULL, NULL, &(trials) {                                                \
            trial, count                                                                           \
        }                                                                                          \
    }

/* A size up to `most`, often at or beside a multiple of a tile. */
int64_t awkward_size(uint64_t *seed, int64_t most);

#endif
