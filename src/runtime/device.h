/* Clave's state for one (context, device) pair. It retains the context, so a recycled handle can
 * never meet stale entries. */
#ifndef CLAVE_RUNTIME_DEVICE_H
#define CLAVE_RUNTIME_DEVICE_H

#include "runtime/facts.h"
#include "runtime/tuning.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct device_state {
    cl_context context;
    cl_device_id id;
    device_facts facts;
    tuning tuning;

    pthread_mutex_t lock; /* guards what follows it */
    pthread_cond_t program_built;
    struct program *programs;
    struct workspace *workspaces;
    struct gemm_choice *choices; /* or NULL: one block, to be freed */
    cl_mem verdicts;             /* or NULL: the tally of emulated products */

    atomic_int users; /* calls, plans and the table */
} device_state;

clave_status device_acquire(cl_context context, cl_device_id id, device_state **device);
clave_status device_acquire_for_queue(cl_command_queue queue, device_state **device);
void device_release(device_state *device);

/* Where `code` says that memory ran short, frees the device's idle workspace, in every context.
 * True if there was any, so that another try may succeed. */
bool device_makes_room(const device_state *device, cl_int code);

#endif
