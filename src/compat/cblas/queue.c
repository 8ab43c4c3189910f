#include "compat/cblas/queue.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 64 };

static process_queue shared;

/* In the order of `clave devices`. */
static cl_uint list_devices(cl_device_type type, cl_device_id *ids) {
    cl_platform_id platforms[MAX_DEVICES];
    cl_uint platform_count = 0;
    cl_uint count = 0;
    clGetPlatformIDs(MAX_DEVICES, platforms, &platform_count);
    for (cl_uint i = 0; i < platform_count && i < MAX_DEVICES && count < MAX_DEVICES; i++) {
        cl_uint found = 0;
        if (clGetDeviceIDs(platforms[i], type, MAX_DEVICES - count, ids + count, &found) ==
            CL_SUCCESS)
            count += found;
    }
    return count < MAX_DEVICES ? count : MAX_DEVICES;
}

static cl_device_id choose_device(const char *asked) {
    cl_device_id ids[MAX_DEVICES];
    if (!asked)
        return list_devices(CL_DEVICE_TYPE_GPU, ids) || list_devices(CL_DEVICE_TYPE_ALL, ids)
                   ? ids[0]
                   : NULL;
    cl_uint count = list_devices(CL_DEVICE_TYPE_ALL, ids);
    char *end;
    unsigned long index = strtoul(asked, &end, 10);
    if (!*end && index < MAX_DEVICES) /* a larger number is part of a name */
        return index < count ? ids[index] : NULL;
    clave_device_info info;
    for (cl_uint i = 0; i < count; i++)
        if (clave_describe_device(ids[i], &info) == CLAVE_OK && strcasestr(info.name, asked))
            return ids[i];
    return NULL;
}

static void open_queue(void) {
    const char *asked = getenv("CLAVE_DEVICE");
    asked = asked && *asked ? asked : NULL;
    cl_device_id id = choose_device(asked);
    shared.failure = id      ? "the OpenCL device cannot be opened"
                     : asked ? "CLAVE_DEVICE matches no OpenCL device; 'clave devices' lists them"
                             : "there is no OpenCL device; install your GPU's driver, or PoCL";
    if (id)
        shared.context = clCreateContext(NULL, 1, &id, NULL, NULL, NULL);
    if (shared.context)
        shared.queue = clCreateCommandQueue(shared.context, id, 0, NULL);
}

const process_queue *the_process_queue(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_queue);
    return &shared;
}
