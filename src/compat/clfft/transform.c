/* Baking a plan, and running it. clFFT never compares its buffers, so where the result lands is
 * told by them, not by the plan: on the input, Clave works in place or from a copy. */
#include "compat/clfft/problem.h"
#include "compat/staging.h"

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

/* Not where the input overlaps itself, or only one side is planar. */
static bool can_work_in_place(const clfft_plan *plan) {
    if (plan->baked[true])
        return true;
    clave_fft_problem problem = problem_of(plan, true);
    return clave_fft_complete(&problem) == CLAVE_OK;
}

static clfftStatus build(clfft_plan *plan, cl_command_queue queue, bool in_place) {
    if (plan->baked[in_place])
        return CLFFT_SUCCESS;
    clave_fft_problem problem = problem_of(plan, in_place);
    return status_of(plan, clave_fft_create(queue, &problem, &plan->baked[in_place]));
}

/* Gives the queue's device, which for a plan that is baked already may not be the plan's. */
static clfftStatus bake(clfft_plan *plan, cl_uint queue_count, const cl_command_queue *queues,
                        cl_device_id *device) {
    if (queue_count > 1)
        return refuse_fft(CLFFT_NOTIMPLEMENTED, "a plan runs on one queue");
    if (!queues ||
        clGetCommandQueueInfo(*queues, CL_QUEUE_DEVICE, sizeof *device, device, NULL) != CL_SUCCESS)
        return refuse_fft(CLFFT_INVALID_COMMAND_QUEUE, "the queue is not valid");
    if (plan->device)
        return CLFFT_SUCCESS;
    clfftStatus status = check_settings(&plan->settings);
    if (status == CLFFT_SUCCESS)
        status = build(plan, *queues,
                       plan->settings.location == CLFFT_INPLACE && can_work_in_place(plan));
    plan->device = status == CLFFT_SUCCESS ? *device : NULL;
    return status;
}

clfftStatus clfftBakePlan(clfftPlanHandle handle, cl_uint queue_count, cl_command_queue *queues,
                          void(CL_CALLBACK *notify)(clfftPlanHandle handle, void *user_data),
                          void *user_data) {
    if (notify || user_data)
        return refuse_fft(CLFFT_NOTIMPLEMENTED, "baking gives no notification");
    clfft_plan *plan = open_plan(handle);
    if (!plan)
        return CLFFT_INVALID_PLAN;
    cl_device_id device;
    return close_plan(plan, bake(plan, queue_count, queues, &device));
}

clfftStatus clfftGetTmpBufSize(clfftPlanHandle handle, size_t *bytes) {
    if (!bytes)
        return refuse_null();
    clfft_plan *plan = open_plan(handle);
    if (!plan)
        return CLFFT_INVALID_PLAN;
    if (!plan->device)
        return close_plan(plan, refuse_fft(CLFFT_INVALID_OPERATION, "the plan is not baked"));
    *bytes = clave_fft_workspace_bytes(plan->baked[!plan->baked[false]]);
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

static bool lies_on(cl_mem buffer, const clave_fft_data *data) {
    return share_memory(buffer, data->buffer) || share_memory(buffer, data->imaginary);
}

/* A program may size this for clFFT, or pass its data where clFFT needs none. Clave has its own. */
static cl_mem workspace_of(cl_mem scratch, const clave_fft_plan *baked,
                           const clave_fft_buffers *buffers) {
    size_t needed = clave_fft_workspace_bytes(baked), size = 0;
    if (scratch && needed)
        clGetMemObjectInfo(scratch, CL_MEM_SIZE, sizeof size, &size, NULL);
    bool serves = size && size >= needed && !lies_on(scratch, &buffers->input) &&
                  !lies_on(scratch, &buffers->output);
    return serves ? scratch : NULL;
}

static clfftStatus stage_input(staging *staged, clave_call *call, clave_fft_buffers *buffers) {
    cl_mem *parts[] = {&buffers->input.buffer, &buffers->input.imaginary};
    cl_int code = CL_SUCCESS;
    for (int i = 0; i < 2 && code == CL_SUCCESS; i++)
        if (lies_on(*parts[i], &buffers->output))
            code = stage(staged, call, parts[i], SIZE_MAX);
    return code == CL_SUCCESS
               ? CLFFT_SUCCESS
               : refuse_fft(code, "an input that is also the output cannot be copied");
}

/* A real transform has one direction, whichever the caller names. */
static clave_fft_direction direction_of(const plan_settings *s, clfftDirection direction) {
    bool forward = is_real(s) ? s->layouts[INPUT] == CLFFT_REAL : direction == CLFFT_FORWARD;
    return forward ? CLAVE_FORWARD : CLAVE_INVERSE;
}

/* A callback of an out-of-place plan may reach anywhere in a buffer that it takes for its own. */
static bool works_in_place(const clfft_plan *plan, const clave_fft_buffers *buffers) {
    if (plan->settings.location == CLFFT_INPLACE)
        return plan->baked[true];
    return buffers->input.buffer == buffers->output.buffer &&
           buffers->input.imaginary == buffers->output.imaginary &&
           !plan->callbacks[INPUT].source && !plan->callbacks[OUTPUT].source &&
           can_work_in_place(plan);
}

static clfftStatus run(clfft_plan *plan, clfftDirection direction, clave_call call,
                       clave_fft_buffers buffers, cl_mem scratch) {
    bool in_place = works_in_place(plan, &buffers);
    clfftStatus status = build(plan, call.queue, in_place);
    if (status != CLFFT_SUCCESS)
        return status;
    buffers.workspace = workspace_of(scratch, plan->baked[in_place], &buffers);
    staging staged = {0};
    if (!in_place)
        status = stage_input(&staged, &call, &buffers);
    if (status == CLFFT_SUCCESS)
        status = status_of(plan, clave_fft_run(&call, plan->baked[in_place],
                                               direction_of(&plan->settings, direction), &buffers));
    end_staging(&staged);
    return status;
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
        return close_plan(
            plan, refuse_fft(CLFFT_DEVICE_MISMATCH, "the plan was baked for another device"));

    clave_call call = {.queue = *queues,
                       .wait_count = wait_count,
                       .wait_list = wait_count > 0 ? wait_list : NULL,
                       .event = events};
    clave_fft_buffers buffers = {
        .input = data_of(plan, INPUT, inputs),
        .output =
            data_of(plan, OUTPUT, plan->settings.location == CLFFT_INPLACE ? inputs : outputs)};
    return close_plan(plan, run(plan, direction, call, buffers, scratch));
}
