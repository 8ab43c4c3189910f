/* clFFT's plans are mutable and named by number. Each is a set of settings and, once baked, the
 * Clave plan that is built from them. Any thread may use any plan. */
#ifndef CLAVE_COMPAT_CLFFT_PLANS_H
#define CLAVE_COMPAT_CLFFT_PLANS_H

#include "compat/status.h"

#include <clFFT.h>
#include <clave/fft.h>
#include <pthread.h>

enum { INPUT, OUTPUT, SIDES };

typedef struct {
    cl_context context;
    clfftDim dim;
    size_t lengths[CLAVE_FFT_MAX_RANK];
    size_t batch;
    size_t strides[SIDES][CLAVE_FFT_MAX_RANK];
    size_t distances[SIDES];
    clfftLayout layouts[SIDES];
    clfftPrecision precision;
    clfftResultLocation location;
    clfftResultTransposed transposed;
    double scales[2]; /* by clave_fft_direction */
} plan_settings;

typedef struct {
    char *name, *source; /* NULL for no callback */
    int local_bytes;
    cl_mem user_data;
} plan_callback;

typedef struct {
    clfftPlanHandle handle; /* first, so that a handle alone is a key */
    _Atomic int users;
    pthread_mutex_t lock;
    plan_settings settings;
    plan_callback callbacks[SIDES];
    /* By whether they work in place. An out-of-place plan gets both if its buffers are one. */
    clave_fft_plan *baked[2];
    cl_device_id device; /* that it was baked for; NULL while it is not */
} clfft_plan;

static inline clfftStatus refuse_fft(clfftStatus status, const char *cause) {
    return refuse("a clFFT call", status, cause);
}

static inline clfftStatus refuse_null(void) {
    return refuse_fft(CLFFT_INVALID_HOST_PTR, "a pointer is NULL");
}

static inline clfftStatus refuse_memory(void) {
    return refuse_fft(CLFFT_OUT_OF_HOST_MEMORY, "the host is out of memory");
}

/* Locks a plan for the caller alone; NULL, and reported, if there is no such plan. */
clfft_plan *open_plan(clfftPlanHandle handle);

/* Unlocks it, and returns `status`. */
clfftStatus close_plan(clfft_plan *plan, clfftStatus status);

void unbake(clfft_plan *plan);

/* Checks an array of `dim` lengths or strides. */
clfftStatus check_axes(clfftDim dim, const size_t *values);
clfftStatus check_lengths(clfftDim dim, const size_t *lengths);

#endif
