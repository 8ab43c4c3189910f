/* A few small calls with known answers, for tests of everything around the arithmetic. All operands
 * of a trial lie in one buffer of floats. */
#ifndef CLAVE_TESTS_SAFETY_TRIAL_H
#define CLAVE_TESTS_SAFETY_TRIAL_H

#include "support/device.h"

typedef struct {
    const char *name;
    size_t output_at, count; /* in floats: the output comes last */
    clave_status (*enqueue)(const clave_call *call, cl_mem buffer);
    void (*compute)(float *data); /* the same on the host, by OpenBLAS or FFTW */
    float *input, *expected;
    float largest; /* of the expected output */
} trial;

enum { GEMM_TRIAL, TRSM_TRIAL, DOT_TRIAL, FFT_TRIAL, TRIAL_COUNT };
extern trial trials[TRIAL_COUNT];

/* What the FFT trial plans: a transform of several passes. */
extern const clave_fft_problem trial_fft_problem;

/* A group's set-up and teardown: the device, and each trial's input and answer. */
int open_trials(void **state);
int close_trials(void **state);

/* These two assert nothing, so that any thread may call them. */
cl_mem trial_buffer(const trial *t, cl_context context);

/* Whether the buffer holds the answer, once `done` (unless NULL) has completed. */
bool trial_is_right(const trial *t, cl_command_queue queue, cl_mem buffer, cl_event done);

/* Runs a trial on a queue of the context, and fails the test unless it comes out right. */
void assert_trial(const trial *t, cl_context context, cl_command_queue queue);

#endif
