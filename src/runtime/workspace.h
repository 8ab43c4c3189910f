/* Scratch buffers, leased per call from a capped pool and returned with the event of their last
 * use. */
#ifndef CLAVE_RUNTIME_WORKSPACE_H
#define CLAVE_RUNTIME_WORKSPACE_H

#include "runtime/device.h"

typedef struct workspace {
    struct workspace *next;
    cl_mem buffer;
    size_t bytes;
    cl_event last_use;      /* or NULL; a new holder's kernels must wait for it */
    cl_command_queue queue; /* of last_use; only ever compared */
} workspace;

clave_status workspace_lease(device_state *device, cl_command_queue queue, size_t bytes,
                             workspace **leased);

/* `last_use` is NULL where the holder enqueued nothing. */
void workspace_return(device_state *device, workspace *space, cl_command_queue queue,
                      cl_event last_use);
void workspaces_destroy(device_state *device);

#endif
