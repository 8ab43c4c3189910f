/* The queue that all CBLAS calls of a process share. */
#ifndef CLAVE_COMPAT_CBLAS_QUEUE_H
#define CLAVE_COMPAT_CBLAS_QUEUE_H

#include <clave/core.h>

typedef struct {
    cl_context context;
    cl_command_queue queue; /* or NULL, and then `failure` says why */
    const char *failure;
} process_queue;

/* Made at the first call: on the device that CLAVE_DEVICE gives by its index or part of its name,
 * else on the first GPU, else on the first device. */
const process_queue *the_process_queue(void);

#endif
