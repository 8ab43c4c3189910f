/* How a CPU's tasks run at the same time. One after another, its cores would wait for the slowest
 * at the end of every task, and each would pack a share of the same tiles. So a task takes one of
 * several queues and leaves cores to the others, and the worker's queue only waits for it. */
#ifndef CLAVE_STARPU_OVERLAP_H
#define CLAVE_STARPU_OVERLAP_H

#include "starpu/engine.h"

typedef struct {
    clave_call *call;
    const engine_device *device;
    cl_event done;
    bool is_alone;
} overlap;

/* Around a task's call, to which it gives a queue. Calls with the same
 * `form` launch the same kernels on the same grids. An urgent one takes all the cores it can. */
void overlap_begin(overlap *self, engine_device *device, clave_call *call, uint64_t form,
                   bool is_urgent);
void overlap_end(overlap *self);

#endif
