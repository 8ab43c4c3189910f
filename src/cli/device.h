/* The OpenCL device that a run uses: finding it, opening it and describing it. */
#ifndef CLAVE_CLI_DEVICE_H
#define CLAVE_CLI_DEVICE_H

#include <clave.h>
#include <jansson.h>

enum { MAX_DEVICES = 64 };

typedef struct {
    cl_device_id id;
    clave_device_info info;
    char platform[128];
    const char *type; /* "gpu", "cpu" or "accelerator" */
    int64_t memory_bytes, max_buffer_bytes, cache_bytes;
    cl_context context; /* these two are NULL until device_open */
    cl_command_queue queue;
} bench_device;

/* The devices of every platform, in the order of `clave devices`. With none, complains. */
size_t device_list(cl_device_id ids[MAX_DEVICES]);

/* As clave_find_device. Where several fit, processes on one machine take turns by `local_rank`. */
bool device_find(const char *selector, int64_t local_rank, cl_device_id *id);

bool device_describe(cl_device_id id, bench_device *device);

/* Describes it, and makes a context and an in-order queue. MODE_DEVICE needs `profiling`. */
bool device_open(cl_device_id id, bool profiling, bench_device *device);
void device_close(bench_device *device);

/* The device's fields of a result file's "machine". */
json_t *device_json(const bench_device *device);

/* True for CL_SUCCESS; else complains. */
bool opencl_ok(cl_int code, const char *function);

#endif
