/* A buffer serves one queue, so that no queue ever waits for another, and an in-order one needs no
 * events. A recycled queue handle is harmless: OpenCL deletes a queue only when its work is done.
 * Dropping a busy buffer is safe too: OpenCL frees it when its kernels have ended. */
#include "runtime/workspace.h"

#include "runtime/error.h"
#include "runtime/integers.h"

#include <stdlib.h>

enum { MAX_POOLED = 16, SMALLEST_BYTES = 64 << 10, POOL_SHARE_OF_MEMORY = 8 };

static void destroy_list(workspace *space) {
    for (workspace *next; space; space = next) {
        next = space->next;
        if (space->last_use)
            clReleaseEvent(space->last_use);
        clReleaseMemObject(space->buffer);
        free(space);
    }
}

/* A failed command would fail whatever waits for it, so its event is forgotten once it has ended.
 */
static void forget_ended_use(workspace *space) {
    cl_int state = CL_QUEUED;
    if (space->last_use)
        clGetEventInfo(space->last_use, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
                       NULL);
    if (state <= CL_COMPLETE) {
        clReleaseEvent(space->last_use);
        space->last_use = NULL;
    }
}

static workspace *take_smallest_fit(device_state *device, cl_command_queue queue, size_t bytes) {
    pthread_mutex_lock(&device->lock);
    workspace **best = NULL;
    for (workspace **link = &device->workspaces; *link; link = &(*link)->next)
        if ((*link)->bytes >= bytes && (!best || (*link)->bytes < (*best)->bytes) &&
            (*link)->queue == queue)
            best = link;
    workspace *space = best ? *best : NULL;
    if (space)
        *best = space->next;
    pthread_mutex_unlock(&device->lock);
    return space;
}

clave_status workspace_lease(device_state *device, cl_command_queue queue, size_t bytes,
                             workspace **leased) {
    *leased = take_smallest_fit(device, queue, bytes);
    if (*leased) {
        forget_ended_use(*leased);
        return CLAVE_OK;
    }
    if (bytes > (size_t)device->facts.max_buffer_bytes)
        return fail(CLAVE_NO_MEMORY, "", "the call needs %zu bytes of workspace; %s allows %zu",
                    bytes, device->facts.name, (size_t)device->facts.max_buffer_bytes);
    workspace *space = calloc(1, sizeof *space);
    if (!space)
        return fail_host_memory();
    space->queue = queue;
    space->bytes = bytes < SMALLEST_BYTES ? SMALLEST_BYTES : bytes;
    cl_int code;
    space->buffer = clCreateBuffer(device->context, CL_MEM_READ_WRITE, space->bytes, NULL, &code);
    if (code != CL_SUCCESS) {
        free(space);
        return fail_opencl(code, "clCreateBuffer");
    }
    *leased = space;
    return CLAVE_OK;
}

/* Cuts the pool, newest first, where it passes its limits, and gives back the rest. */
static workspace *cut_excess(device_state *device) {
    size_t limit = (size_t)device->facts.memory_bytes / POOL_SHARE_OF_MEMORY;
    size_t bytes = 0;
    workspace **link = &device->workspaces;
    for (int kept = 0; *link && kept < MAX_POOLED && (bytes += (*link)->bytes) <= limit; kept++)
        link = &(*link)->next;
    workspace *excess = *link;
    *link = NULL;
    return excess;
}

void workspace_return(device_state *device, workspace *space, cl_event last_use) {
    if (last_use) {
        if (clRetainEvent(last_use) != CL_SUCCESS) {
            space->next = NULL;
            destroy_list(space);
            return;
        }
        if (space->last_use)
            clReleaseEvent(space->last_use);
        space->last_use = last_use;
    }
    pthread_mutex_lock(&device->lock);
    space->next = device->workspaces;
    device->workspaces = space;
    workspace *excess = cut_excess(device);
    pthread_mutex_unlock(&device->lock);
    destroy_list(excess);
}

void workspaces_destroy(device_state *device) {
    destroy_list(device->workspaces);
    device->workspaces = NULL;
}
