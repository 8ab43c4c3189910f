/* Scratch buffers, leased per call from a capped pool and returned for the same queue's later
 * calls. */
#ifndef CLAVE_RUNTIME_WORKSPACE_H
#define CLAVE_RUNTIME_WORKSPACE_H

#include "runtime/device.h"

typedef struct workspace {
    struct workspace *next;
    cl_mem buffer;
    size_t bytes, asked;    /* its size, and what its holder needs of that */
    cl_command_queue queue; /* that it serves; only ever compared */
    cl_event last_use;      /* or NULL; on an out-of-order queue, the next holder waits for it */
} workspace;

clave_status workspace_lease(device_state *device, cl_command_queue queue, size_t bytes,
                             workspace **leased);

/* `last_use` is NULL where the queue is in order, or the holder enqueued nothing. */
void workspace_return(device_state *device, workspace *space, cl_event last_use);
void workspaces_destroy(device_state *device);

#endif
