#include "starpu/overlap.h"

#include "base/integers.h"
#include "starpu/faults.h"

#include <starpu.h>

static pthread_mutex_t enqueuing = PTHREAD_MUTEX_INITIALIZER;

static bool is_new(uint64_t form) {
    for (int i = 0; i < engine.form_count; i++)
        if (engine.forms[i] == form)
            return false;
    engine.form_count %= MAX_FORMS;
    engine.forms[engine.form_count++] = form;
    return true;
}

static void finish_all_tasks(void) {
    for (engine_device *d = engine.devices; d < engine.devices + engine.device_count; d++)
        clFinish(d->tasks);
}

/* PoCL before 6 aborts if a kernel starts on a wider grid than ever before while it is running, on
 * any device. So the first task of each form runs alone. */
void overlap_begin(overlap *self, engine_device *device, clave_call *call, uint64_t form,
                   bool is_urgent) {
    pthread_mutex_lock(&enqueuing);
    *self = (overlap){.call = call, .device = device, .is_alone = is_new(form)};
    if (self->is_alone)
        finish_all_tasks();
    if (!device->sides[0])
        return;
    call->queue = device->sides[device->turn++ % SIDE_QUEUES];
    call->event = &self->done;
    if (!is_urgent && !self->is_alone) /* those that are running count as ready */
        call->side_by_side = min64(starpu_task_nready() / engine.device_count, SIDE_QUEUES);
}

/* A call that failed has no event, but may have launched kernels. */
void overlap_end(overlap *self) {
    cl_command_queue queue = self->call->queue;
    bool is_awaited =
        self->done && opencl_succeeds(clFlush(queue), "clFlush") &&
        opencl_succeeds(clEnqueueBarrierWithWaitList(self->device->tasks, 1, &self->done, NULL),
                        "clEnqueueBarrierWithWaitList");
    if (self->is_alone || (queue != self->device->tasks && !is_awaited))
        clFinish(queue);
    if (self->done)
        clReleaseEvent(self->done);
    pthread_mutex_unlock(&enqueuing);
}
