/* One classic call, made on the device and by the oracle, on the same random data. Whatever the
 * call must not read holds NaN on the device, and whatever it must not write is compared too. */
#ifndef CLAVE_TESTS_TRIAL_H
#define CLAVE_TESTS_TRIAL_H

#include "support/device.h"
#include "support/random.h"

#include <complex.h>

typedef struct {
    clave_blas_args args;
    clave_blas_info info;
    int64_t elements[CLAVE_MAX_OPERANDS];
    double complex *expected[CLAVE_MAX_OPERANDS]; /* each whole buffer, widened */
} trial;

/* Uploads operands for `args`, with `spare` elements after each, and computes what is expected. */
trial trial_prepare(clave_blas_args args, int64_t spare, uint64_t *seed);

/* Fails the test unless the buffers hold what is expected. */
void trial_check(const trial *t);
void trial_release(trial *t);

/* All three, around the call itself. */
void trial_run(clave_blas_args args, uint64_t *seed);

/* A whole buffer, to be freed. */
void *trial_download(const trial *t, int operand, size_t *bytes);

/* Where tests can afford large sizes. */
bool on_gpu(void);

/* A small legal call with tight strides. Its items last until the next one is made. */
clave_blas_args plain_call(const clave_routine_info *row, clave_precision precision);

/* Tight strides where they are 0, and for a batch of items, members one after another. */
void lay_out(clave_blas_args *args, uint64_t *seed);

#endif
