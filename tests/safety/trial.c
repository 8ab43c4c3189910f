#include "safety/trial.h"

#include "support/random.h"

#include <cblas.h>
#include <fftw3.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Large enough that every call takes several launches, and most of them workspace. */
enum { M = 150, N = 70, K = 330, B_AT = M * K, C_AT = B_AT + K * N, GEMM_END = C_AT + M * N };
enum { ORDER = 1100, SIDES = 20, RIGHT_AT = ORDER * ORDER, TRSM_END = RIGHT_AT + ORDER * SIDES };
enum { DOT_LENGTH = 100000, SUM_AT = 2 * DOT_LENGTH, DOT_END };
enum { FFT_ROW = 1 << 16, FFT_ROWS = 2, FFT_END = 2 * FFT_ROW * FFT_ROWS };

static clave_view matrix(cl_mem buffer, int64_t offset, int64_t rows, int64_t cols) {
    return clave_matrix(CLAVE_SINGLE, buffer, offset, CLAVE_COLUMN_MAJOR, rows, cols, rows);
}

static clave_status enqueue_gemm(const clave_call *call, cl_mem buffer) {
    return clave_gemm(call, (clave_scalar){2, 0}, matrix(buffer, 0, M, K),
                      matrix(buffer, B_AT, K, N), (clave_scalar){3, 0}, matrix(buffer, C_AT, M, N));
}

static void compute_gemm(float *data) {
    cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, M, N, K, 2, data, M, data + B_AT, K, 3,
                data + C_AT, M);
}

static clave_status enqueue_trsm(const clave_call *call, cl_mem buffer) {
    clave_view a = clave_structured(matrix(buffer, 0, ORDER, ORDER), CLAVE_TRIANGULAR, CLAVE_LOWER);
    return clave_trsm(call, (clave_scalar){ORDER, 0}, a, matrix(buffer, RIGHT_AT, ORDER, SIDES));
}

static void compute_trsm(float *data) {
    cblas_strsm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, ORDER, SIDES,
                ORDER, data, ORDER, data + RIGHT_AT, ORDER);
}

static clave_status enqueue_dot(const clave_call *call, cl_mem buffer) {
    return clave_dot(call, matrix(buffer, 0, DOT_LENGTH, 1),
                     matrix(buffer, DOT_LENGTH, DOT_LENGTH, 1), matrix(buffer, SUM_AT, 1, 1));
}

static void compute_dot(float *data) {
    data[SUM_AT] = (float)cblas_dsdot(DOT_LENGTH, data, 1, data + DOT_LENGTH, 1);
}

const clave_fft_problem trial_fft_problem = {
    .precision = CLAVE_COMPLEX_SINGLE, .lengths = {FFT_ROW, FFT_ROWS}, .in_place = true};

static clave_status enqueue_fft(const clave_call *call, cl_mem buffer) {
    clave_fft_plan *plan = NULL;
    clave_status status = clave_fft_create(call->queue, &trial_fft_problem, &plan);
    if (status == CLAVE_OK)
        status =
            clave_fft_run(call, plan, CLAVE_FORWARD, &(clave_fft_buffers){.input.buffer = buffer});
    clave_fft_destroy(plan);
    return status;
}

static void compute_fft(float *data) {
    fftwf_complex *numbers = (fftwf_complex *)data;
    fftwf_plan plan =
        fftwf_plan_dft_2d(FFT_ROWS, FFT_ROW, numbers, numbers, FFTW_FORWARD, FFTW_ESTIMATE);
    fftwf_execute(plan);
    fftwf_destroy_plan(plan);
}

trial trials[TRIAL_COUNT] = {
    [GEMM_TRIAL] = {"gemm", C_AT, GEMM_END, enqueue_gemm, .compute = compute_gemm},
    [TRSM_TRIAL] = {"trsm", RIGHT_AT, TRSM_END, enqueue_trsm, .compute = compute_trsm},
    [DOT_TRIAL] = {"dot", SUM_AT, DOT_END, enqueue_dot, .compute = compute_dot},
    [FFT_TRIAL] = {"fft", 0, FFT_END, enqueue_fft, .compute = compute_fft},
};

int open_trials(void **state) {
    uint64_t seed = 1;
    for (trial *t = trials; t < trials + TRIAL_COUNT; t++) {
        t->input = malloc(2 * t->count * sizeof(float));
        if (!t->input)
            return -1;
        for (size_t i = 0; i < t->count; i++)
            t->input[i] = (float)random_real(&seed);
        for (size_t i = 0; t == &trials[TRSM_TRIAL] && i < ORDER; i++)
            t->input[i * ORDER + i] = ORDER; /* well conditioned */
        t->expected = memcpy(t->input + t->count, t->input, t->count * sizeof(float));
        t->compute(t->expected);
        for (size_t i = t->output_at; i < t->count; i++)
            t->largest = fmaxf(t->largest, fabsf(t->expected[i]));
    }
    return open_device(state);
}

int close_trials(void **state) {
    for (trial *t = trials; t < trials + TRIAL_COUNT; t++)
        free(t->input);
    return close_device(state);
}

cl_mem trial_buffer(const trial *t, cl_context context) {
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, t->count * sizeof(float), t->input, NULL);
}

bool trial_is_right(const trial *t, cl_command_queue queue, cl_mem buffer, cl_event done) {
    size_t count = t->count - t->output_at;
    float *got = malloc(count * sizeof *got);
    bool right = got && clEnqueueReadBuffer(queue, buffer, CL_TRUE, t->output_at * sizeof *got,
                                            count * sizeof *got, got, done != NULL,
                                            done ? &done : NULL, NULL) == CL_SUCCESS;
    for (size_t i = 0; right && i < count; i++)
        right = fabsf(got[i] - t->expected[t->output_at + i]) <= 1e-5f * t->largest;
    free(got);
    return right;
}

void assert_trial(const trial *t, cl_context context, cl_command_queue queue) {
    cl_mem buffer = trial_buffer(t, context);
    cl_event done = NULL;
    assert_ok(t->enqueue(&(clave_call){.queue = queue, .event = &done}, buffer));
    if (!trial_is_right(t, queue, buffer, done))
        fail_msg("%s came out wrong", t->name);
    clReleaseEvent(done);
    clReleaseMemObject(buffer);
}
