/* Baking a plan's settings into one of Clave's plans, and running that. */
#include "compat/clfft/plans.h"
#include "compat/status.h"

#include <float.h>
#include <string.h>

static clfftStatus status_of(const clfft_plan *plan, clave_status status) {
    bool needs_double = plan->settings.precision == CLFFT_DOUBLE;
    status_table statuses = {
        .bad_value = CLFFT_INVALID_ARG_VALUE,
        .bad_size = CLFFT_INVALID_ARG_VALUE,
        .unsupported = needs_double ? CLFFT_DEVICE_NO_DOUBLE : CLFFT_NOTIMPLEMENTED,
        .operands = &(operand_codes){NULL, CLFFT_INVALID_MEM_OBJECT, CLFFT_INVALID_PLAN,
                                     CLFFT_INVALID_BUFFER_SIZE, 0}};
    return foreign_status(&statuses, status, "", 0);
}

static bool is_planar(clfftLayout layout) {
    return layout == CLFFT_COMPLEX_PLANAR || layout == CLFFT_HERMITIAN_PLANAR;
}

static bool is_real(const plan_settings *s) {
    return s->layouts[INPUT] == CLFFT_REAL || s->layouts[OUTPUT] == CLFFT_REAL;
}

/* Clave reads a zero as a request for its default, which is not what it means to clFFT. */
static bool has_zero_step(const plan_settings *s, int side) {
    for (size_t axis = 0; axis < s->dim; axis++)
        if (s->lengths[axis] > 1 && s->strides[side][axis] == 0)
            return true;
    return s->batch > 1 && s->distances[side] == 0;
}

static clfftStatus check_in_place(const plan_settings *s) {
    if (is_real(s))
        return is_planar(s->layouts[INPUT]) || is_planar(s->layouts[OUTPUT]) ? CLFFT_INVALID_PLAN
                                                                             : CLFFT_SUCCESS;
    if (s->distances[INPUT] != s->distances[OUTPUT] ||
        memcmp(s->strides[INPUT], s->strides[OUTPUT], s->dim * sizeof(size_t)) != 0)
        return CLFFT_INVALID_PLAN;
    return s->layouts[INPUT] == s->layouts[OUTPUT] ? CLFFT_SUCCESS : CLFFT_INVALID_ARG_VALUE;
}

static clfftStatus check_settings(const plan_settings *s) {
    if (check_lengths(s->dim, s->lengths) != CLFFT_SUCCESS || s->batch == 0 ||
        has_zero_step(s, INPUT) || has_zero_step(s, OUTPUT))
        return CLFFT_INVALID_PLAN;
    if (s->transposed == CLFFT_TRANSPOSED && (s->dim != CLFFT_2D || is_real(s)))
        return CLFFT_TRANSPOSED_NOTIMPLEMENTED;
    return s->location == CLFFT_INPLACE ? check_in_place(s) : CLFFT_SUCCESS;
}

static clave_fft_layout layout_of(const clfft_plan *plan, int side) {
    const plan_settings *s = &plan->settings;
    const plan_callback *callback = &plan->callbacks[side];
    clave_fft_layout layout = {.distance = (int64_t)s->distances[side],
                               .planar = is_planar(s->layouts[side]),
                               .callback = {.source = callback->source,
                                            .name = callback->name,
                                            .local_bytes = callback->local_bytes}};
    for (size_t axis = 0; axis < s->dim; axis++)
        layout.strides[axis] = (int64_t)s->strides[side][axis];
    if (side == OUTPUT && s->transposed == CLFFT_TRANSPOSED) {
        /* The axes trade strides, and packed rows stay packed at their new length. */
        size_t step = s->strides[OUTPUT][0];
        size_t pitch = s->strides[OUTPUT][1];
        layout.strides[0] = (int64_t)(pitch == s->lengths[0] * step ? s->lengths[1] * step : pitch);
        layout.strides[1] = (int64_t)step;
    }
    return layout;
}

/* To Clave a scale of 0 means 1. */
static double scale_of(double scale) {
    return scale != 0 ? scale : DBL_TRUE_MIN;
}

static clave_fft_problem problem_of(const clfft_plan *plan) {
    static const clave_precision precisions[2][2] = {{CLAVE_COMPLEX_SINGLE, CLAVE_COMPLEX_DOUBLE},
                                                     {CLAVE_SINGLE, CLAVE_DOUBLE}};
    const plan_settings *s = &plan->settings;
    clave_fft_problem problem = {.precision = precisions[is_real(s)][s->precision == CLFFT_DOUBLE],
                                 .batch = (int64_t)s->batch,
                                 .to_real = s->layouts[OUTPUT] == CLFFT_REAL,
                                 .in_place = s->location == CLFFT_INPLACE,
                                 .input = layout_of(plan, INPUT),
                                 .output = layout_of(plan, OUTPUT),
                                 .forward_scale = scale_of(s->scales[CLAVE_FORWARD]),
                                 .inverse_scale = scale_of(s->scales[CLAVE_INVERSE])};
    for (size_t axis = 0; axis < s->dim; axis++)
        problem.lengths[axis] = (int64_t)s->lengths[axis];
    return problem;
}

/* Gives the queue's device, which for a plan that is baked already may not be the plan's. */
static clfftStatus bake(clfft_plan *plan, cl_uint queue_count, const cl_command_queue *queues,
                        cl_device_id *device) {
    if (queue_count > 1)
        return CLFFT_NOTIMPLEMENTED;
    if (!queues)
        return CLFFT_INVALID_COMMAND_QUEUE;
    clfftStatus status =
        clGetCommandQueueInfo(*queues, CL_QUEUE_DEVICE, sizeof *device, device, NULL);
    if (status != CLFFT_SUCCESS || plan->baked)
        return status;
    status = check_settings(&plan->settings);
    if (status != CLFFT_SUCCESS)
        return status;
    clave_fft_problem problem = problem_of(plan);
    plan->device = *device;
    return status_of(plan, clave_fft_create(*queues, &problem, &plan->baked));
}

clfftStatus clfftBakePlan(clfftPlanHandle handle, cl_uint queue_count, cl_command_queue *queues,
                          void(CL_CALLBACK *notify)(clfftPlanHandle handle, void *user_data),
                          void *user_data) {
    if (notify || user_data)
        return CLFFT_NOTIMPLEMENTED;
    clfft_plan *plan = open_plan(handle);
    if (!plan)
        return CLFFT_INVALID_PLAN;
    cl_device_id device;
    return close_plan(plan, bake(plan, queue_count, queues, &device));
}

clfftStatus clfftGetTmpBufSize(clfftPlanHandle handle, size_t *bytes) {
    if (!bytes)
        return CLFFT_INVALID_HOST_PTR;
    clfft_plan *plan = open_plan(handle);
    if (!plan)
        return CLFFT_INVALID_PLAN;
    if (!plan->baked)
        return close_plan(plan, CLFFT_INVALID_OPERATION);
    *bytes = clave_fft_workspace_bytes(plan->baked);
    return close_plan(plan, CLFFT_SUCCESS);
}

static clave_fft_data data_of(const clfft_plan *plan, int side, const cl_mem *buffers) {
    clave_fft_data data = {.user_data = plan->callbacks[side].user_data};
    if (buffers) {
        data.buffer = buffers[0];
        data.imaginary = is_planar(plan->settings.layouts[side]) ? buffers[1] : NULL;
    }
    return data;
}

/* A real transform has one direction, whichever the caller names. */
static clave_fft_direction direction_of(const plan_settings *s, clfftDirection direction) {
    bool forward = is_real(s) ? s->layouts[INPUT] == CLFFT_REAL : direction == CLFFT_FORWARD;
    return forward ? CLAVE_FORWARD : CLAVE_INVERSE;
}

clfftStatus clfftEnqueueTransform(clfftPlanHandle handle, clfftDirection direction,
                                  cl_uint queue_count, cl_command_queue *queues, cl_uint wait_count,
                                  const cl_event *wait_list, cl_event *events, cl_mem *inputs,
                                  cl_mem *outputs, cl_mem scratch) {
    clfft_plan *plan = open_plan(handle);
    if (!plan)
        return CLFFT_INVALID_PLAN;
    cl_device_id device;
    clfftStatus status = bake(plan, queue_count, queues, &device);
    if (status != CLFFT_SUCCESS)
        return close_plan(plan, status);
    if (device != plan->device)
        return close_plan(plan, CLFFT_DEVICE_MISMATCH);

    const plan_settings *s = &plan->settings;
    clave_call call = {.queue = *queues,
                       .wait_count = wait_count,
                       .wait_list = wait_count > 0 ? wait_list : NULL,
                       .event = events};
    clave_fft_buffers buffers = {
        .input = data_of(plan, INPUT, inputs),
        .output = data_of(plan, OUTPUT, s->location == CLFFT_INPLACE ? NULL : outputs),
        .workspace = scratch};
    return close_plan(plan, status_of(plan, clave_fft_run(&call, plan->baked,
                                                          direction_of(s, direction), &buffers)));
}
