/* A device's programs: built on first use, once, and kept as long as its state. */
#ifndef CLAVE_RUNTIME_PROGRAM_H
#define CLAVE_RUNTIME_PROGRAM_H

#include "runtime/device.h"
#include "runtime/source.h"

typedef struct kernel {
    struct kernel *next;
    cl_kernel handle;
    pthread_mutex_t lock; /* arguments are shared state: held from setting them to enqueueing */
    int64_t max_group;    /* what the driver allows this kernel */
    char name[];
} kernel;

/* A kernel that lives as long as `device`. A program that the compiler refused stays refused. */
clave_status program_kernel(device_state *device, const program_spec *spec, const char *name,
                            kernel **found);
void programs_destroy(device_state *device);

#endif
