#include "compat/clfft/problem.h"

#include <float.h>
#include <string.h>

static clfftStatus check_in_place(const plan_settings *s) {
    if (is_real(s))
        return is_planar(s->layouts[INPUT]) || is_planar(s->layouts[OUTPUT])
                   ? refuse_fft(CLFFT_INVALID_PLAN, "in place, a spectrum cannot be planar")
                   : CLFFT_SUCCESS;
    if (s->distances[INPUT] != s->distances[OUTPUT] ||
        memcmp(s->strides[INPUT], s->strides[OUTPUT], s->dim * sizeof(size_t)) != 0)
        return refuse_fft(CLFFT_INVALID_PLAN,
                          "in place, both sides need the same strides and distance");
    if (s->layouts[INPUT] != s->layouts[OUTPUT])
        return refuse_fft(CLFFT_INVALID_ARG_VALUE, "in place, both sides are planar or neither is");
    return CLFFT_SUCCESS;
}

/* clFFT drops a complex plan's axes of length 1 before it looks for the two to transpose. */
static bool find_transposed(const plan_settings *s, size_t axes[CLAVE_FFT_MAX_RANK]) {
    size_t count = 0;
    for (size_t axis = 0; axis < s->dim; axis++)
        if (s->lengths[axis] > 1 || s->dim == CLFFT_2D)
            axes[count++] = axis;
    return count == 2 && !is_real(s);
}

clfftStatus check_settings(const plan_settings *s) {
    size_t axes[CLAVE_FFT_MAX_RANK];
    if (check_lengths(s->dim, s->lengths) != CLFFT_SUCCESS)
        return CLFFT_INVALID_PLAN;
    if (s->transposed == CLFFT_TRANSPOSED && !find_transposed(s, axes))
        return refuse_fft(CLFFT_TRANSPOSED_NOTIMPLEMENTED,
                          "only a complex result with two axes can be transposed");
    return s->location == CLFFT_INPLACE ? check_in_place(s) : CLFFT_SUCCESS;
}

/* To Clave a step of 0 means the packed one, which will do where no step is taken. */
static int64_t step_of(size_t step, size_t count) {
    return step == 0 && count > 1 ? CLAVE_FFT_REPEAT : (int64_t)step;
}

/* clFFT computes one transform for a batch of 0, and for a batch that never moves on. */
static size_t batch_of(const clfft_plan *plan) {
    const plan_settings *s = &plan->settings;
    bool moves = s->distances[INPUT] || s->distances[OUTPUT] ||
                 (plan->callbacks[OUTPUT].source && s->location != CLFFT_INPLACE);
    return s->batch > 0 && moves ? s->batch : 1;
}

static clave_fft_layout layout_of(const clfft_plan *plan, int side) {
    const plan_settings *s = &plan->settings;
    const plan_callback *callback = &plan->callbacks[side];
    size_t strides[CLAVE_FFT_MAX_RANK], axes[CLAVE_FFT_MAX_RANK];
    memcpy(strides, s->strides[side], sizeof strides);
    if (side == OUTPUT && s->transposed == CLFFT_TRANSPOSED && find_transposed(s, axes)) {
        /* The axes trade strides, and packed rows stay packed at their new length. */
        size_t step = strides[axes[0]], pitch = strides[axes[1]];
        strides[axes[0]] = pitch == s->lengths[axes[0]] * step ? s->lengths[axes[1]] * step : pitch;
        strides[axes[1]] = step;
    }
    clave_fft_layout layout = {.distance = step_of(s->distances[side], batch_of(plan)),
                               .planar = is_planar(s->layouts[side]),
                               .callback = {.source = callback->source,
                                            .name = callback->name,
                                            .local_bytes = callback->local_bytes}};
    for (size_t axis = 0; axis < s->dim; axis++)
        layout.strides[axis] = step_of(strides[axis], s->lengths[axis]);
    return layout;
}

/* To Clave a scale of 0 means 1. */
static double scale_of(double scale) {
    return scale != 0 ? scale : DBL_TRUE_MIN;
}

clave_fft_problem problem_of(const clfft_plan *plan, bool in_place) {
    static const clave_precision precisions[2][2] = {{CLAVE_COMPLEX_SINGLE, CLAVE_COMPLEX_DOUBLE},
                                                     {CLAVE_SINGLE, CLAVE_DOUBLE}};
    const plan_settings *s = &plan->settings;
    clave_fft_problem problem = {.precision = precisions[is_real(s)][s->precision == CLFFT_DOUBLE],
                                 .batch = (int64_t)batch_of(plan),
                                 .to_real = s->layouts[OUTPUT] == CLFFT_REAL,
                                 .in_place = in_place,
                                 .input = layout_of(plan, INPUT),
                                 .output = layout_of(plan, OUTPUT),
                                 .forward_scale = scale_of(s->scales[CLAVE_FORWARD]),
                                 .inverse_scale = scale_of(s->scales[CLAVE_INVERSE])};
    for (size_t axis = 0; axis < s->dim; axis++)
        problem.lengths[axis] = (int64_t)s->lengths[axis];
    return problem;
}
