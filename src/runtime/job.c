/* On an in-order queue the queue itself chains the launches, and events, which cost NVIDIA's
 * driver two microseconds each, are made only where the caller asks for one. */
#include "runtime/job.h"

#include "runtime/buffer.h"
#include "runtime/workspace.h"

bool job_check(job *job, clave_status status) {
    if (job->status == CLAVE_OK)
        job->status = status;
    return job->status == CLAVE_OK;
}

static bool check_opencl(job *job, cl_int code, const char *function) {
    return job_check(job, code == CL_SUCCESS ? CLAVE_OK : fail_opencl(code, function));
}

static clave_status check_call(const clave_call *call) {
    if (!call)
        return fail(CLAVE_BAD_VALUE, "call", "call is NULL");
    if ((unsigned)call->math > CLAVE_MATH_AUTO)
        return fail(CLAVE_BAD_VALUE, "math", "math is %d, which is no clave_math", (int)call->math);
    if ((call->wait_count > 0) != (call->wait_list != NULL))
        return fail_opencl(CL_INVALID_EVENT_WAIT_LIST, "the check of wait_count and wait_list");
    if (call->side_by_side < 0)
        return fail(CLAVE_BAD_VALUE, "call", "side_by_side is negative");
    return CHECK_RESERVED("call", *call);
}

bool job_begin(job *job, const clave_call *call) {
    *job = (struct job){.call = call, .callers = enter_float_state()};
    if (!job_check(job, check_call(call)) ||
        !job_check(job, device_acquire_for_queue(call->queue, &job->device)))
        return false;
    job->facts = &job->device->facts;
    cl_command_queue_properties properties = 0;
    cl_int code = clGetCommandQueueInfo(call->queue, CL_QUEUE_PROPERTIES, sizeof properties,
                                        &properties, NULL);
    job->in_order = !(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    return check_opencl(job, code, "clGetCommandQueueInfo");
}

kernel *job_kernel(job *job, const program_spec *spec, const char *name) {
    kernel *found = NULL;
    if (job->status != CLAVE_OK)
        return NULL;
    program_spec gated;
    if (job->gate) {
        gated = *spec;
        gated.gated = true;
        spec = &gated;
    }
    return job_check(job, program_kernel(job->device, spec, name, &found)) ? found : NULL;
}

kernel *job_special_kernel(job *job, const program_spec *spec, const char *name) {
    if (job->status != CLAVE_OK)
        return NULL;
    kernel *found = job_kernel(job, spec, name);
    if (job->status == CLAVE_BUILD_FAILED) {
        log_line("passing over %s: %s", name, clave_last_error());
        job->status = CLAVE_OK;
    }
    return found;
}

/* What the next command must wait for. */
static cl_uint next_waits(const job *job, const cl_event **list) {
    if (!job->last && !job->launched) {
        *list = job->call->wait_list;
        return job->call->wait_count;
    }
    *list = job->in_order ? NULL : &job->last;
    return job->in_order ? 0 : 1;
}

static void advance(job *job, cl_event event) {
    if (job->last && job->last != job->first)
        clReleaseEvent(job->last);
    job->last = event;
}

/* `function` receives the name of the call that gave the code. */
static cl_int enqueue(const job *job, kernel *kernel, grid grid, const kernel_arg *args,
                      size_t count, cl_event *event, const char **function) {
    size_t global[3];
    size_t local[3];
    for (int i = 0; i < 3; i++) {
        local[i] = (size_t)grid.items[i];
        global[i] = (size_t)(grid.groups[i] * grid.items[i]);
    }
    const cl_event *waits = NULL;
    cl_uint wait_count = next_waits(job, &waits);
    cl_int code = CL_SUCCESS;
    *function = "clSetKernelArg";
    pthread_mutex_lock(&kernel->lock);
    cl_uint first = job->gate != NULL;
    if (first)
        code = clSetKernelArg(kernel->handle, 0, sizeof(cl_mem), &job->gate);
    for (cl_uint i = 0; i < count && code == CL_SUCCESS; i++)
        code = clSetKernelArg(kernel->handle, first + i, args[i].size, args[i].value);
    if (code == CL_SUCCESS) {
        *function = "clEnqueueNDRangeKernel";
        code = clEnqueueNDRangeKernel(job->call->queue, kernel->handle, 3, NULL, global, local,
                                      wait_count, waits, event);
    }
    pthread_mutex_unlock(&kernel->lock);
    return code;
}

void job_launch(job *job, kernel *kernel, grid grid, const kernel_arg *args, size_t count) {
    if (job->status != CLAVE_OK || !grid.groups[0] || !grid.groups[1] || !grid.groups[2])
        return;
    bool keep_first = job->call->first_event && !job->launched;
    cl_event event = NULL;
    cl_event *wanted = !job->in_order || job->call->event || keep_first ? &event : NULL;
    const char *function = NULL;
    cl_int code = enqueue(job, kernel, grid, args, count, wanted, &function);
    if (device_makes_room(job->device, code)) /* many drivers place a buffer at its first use */
        code = enqueue(job, kernel, grid, args, count, wanted, &function);
    if (!check_opencl(job, code, function))
        return;
    advance(job, event);
    if (keep_first)
        job->first = event;
    job->launched = true;
}

/* Enqueues a marker that follows the job so far, and `also` where that is given. */
static void mark(job *job, cl_event also) {
    const cl_event *waits = NULL;
    cl_uint count = next_waits(job, &waits);
    cl_event both[2] = {also, job->last};
    if (also) {
        waits = both;
        count = job->last ? 2 : 1;
    }
    cl_event event = NULL;
    cl_int code = clEnqueueMarkerWithWaitList(job->call->queue, count, waits, &event);
    if (check_opencl(job, code, "clEnqueueMarkerWithWaitList"))
        advance(job, event);
}

cl_mem job_upload(job *job, void *data, size_t bytes) {
    cl_mem buffer = NULL;
    if (job->status == CLAVE_OK)
        job_check(job, buffer_create(job->device, CL_MEM_COPY_HOST_PTR, bytes, data, &buffer));
    return buffer;
}

/* Stands for a call without a kernel on an out-of-order queue. A marker would follow all that the
 * queue holds: on any driver if it has no wait list, and on PoCL always. */
static void fill_nothing(job *job) {
    cl_uint zero = 0;
    cl_mem word = job_upload(job, &zero, sizeof zero);
    if (!word)
        return;
    const clave_call *call = job->call;
    cl_event event = NULL;
    cl_int code = clEnqueueFillBuffer(call->queue, word, &zero, sizeof zero, 0, sizeof zero,
                                      call->wait_count, call->wait_list, &event);
    if (check_opencl(job, code, "clEnqueueFillBuffer"))
        advance(job, event);
    clReleaseMemObject(word);
}

static cl_mem lease(job *job, size_t bytes, bool zeros) {
    workspace *space = NULL;
    bool busy = false;
    if (job->status != CLAVE_OK ||
        !job_check(job,
                   (zeros ? workspace_lease_zeros : workspace_lease)(job, bytes, &space, &busy)))
        return NULL;
    if (busy && !job->last && job->call->wait_count > 0)
        mark(job, NULL);
    if (busy && job->status == CLAVE_OK)
        mark(job, space->last_use);
    if (job->status != CLAVE_OK) {
        workspace_return(job, space, NULL);
        return NULL;
    }
    space->asked = bytes;
    space->next = job->leases;
    job->leases = space;
    return space->buffer;
}

cl_mem job_workspace(job *job, size_t bytes) {
    return lease(job, bytes, false);
}

cl_mem job_zeros(job *job, size_t bytes) {
    return lease(job, bytes, true);
}

size_t job_workspace_bytes(const job *job) {
    size_t bytes = 0;
    for (const workspace *space = job->leases; space; space = space->next)
        bytes += space->asked;
    return bytes;
}

static void end_lease(job *job, workspace **link) {
    workspace *space = *link;
    *link = space->next;
    workspace_return(job, space, job->in_order ? NULL : job->last);
}

void job_return_workspace(job *job, cl_mem buffer) {
    for (workspace **link = &job->leases; *link; link = &(*link)->next)
        if ((*link)->buffer == buffer) {
            end_lease(job, link);
            return;
        }
}

static void deliver_events(job *job) {
    const clave_call *call = job->call;
    bool needs_marker = !job->last && (call->event || (call->first_event && !job->first));
    if (needs_marker && job->in_order)
        mark(job, NULL);
    else if (needs_marker)
        fill_nothing(job);
    cl_event first = job->first ? job->first : job->last;
    if (job->status != CLAVE_OK ||
        (call->first_event && !check_opencl(job, clRetainEvent(first), "clRetainEvent")))
        return;
    if (call->first_event)
        *call->first_event = first;
    if (call->event) { /* our reference becomes the caller's */
        *call->event = job->last;
        if (job->first == job->last)
            job->first = NULL;
        job->last = NULL;
    }
}

clave_status job_end(job *job) {
    while (job->leases)
        end_lease(job, &job->leases);
    if (!job->in_order && job->last)
        workspaces_pass_on(job, job->last);
    if (job->status == CLAVE_OK)
        deliver_events(job);
    advance(job, NULL);
    if (job->first)
        clReleaseEvent(job->first);
    device_release(job->device);
    leave_float_state(job->callers);
    return job->status;
}
