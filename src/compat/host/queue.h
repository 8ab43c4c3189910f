/* Calls on host memory have no handle, so one device and one queue serve the whole process. */
#ifndef CLAVE_COMPAT_HOST_QUEUE_H
#define CLAVE_COMPAT_HOST_QUEUE_H

#include <clave/core.h>

typedef struct {
    cl_context context;
    cl_command_queue queue; /* or NULL, and then `failure` says why */
    bool is_cpu, fp64;
    char failure[512];
} process_queue;

/* Made at the first call, on the device that CLAVE_DEVICE names. */
const process_queue *the_process_queue(void);

#endif
