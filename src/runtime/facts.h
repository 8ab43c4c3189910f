/* What Clave needs to know of a device, and the kernel path that follows from it. */
#ifndef CLAVE_RUNTIME_FACTS_H
#define CLAVE_RUNTIME_FACTS_H

#include <clave/core.h>

typedef enum { PATH_PORTABLE, PATH_CPU, PATH_NVIDIA } kernel_path;

typedef struct {
    char name[128];
    char driver[128];
    kernel_path path; /* from the device, or from CLAVE_KERNELS */
    bool is_cpu;
    bool fp64;
    int compute_units;
    int capability;             /* NVIDIA's compute capability, 90 for 9.0; 0 elsewhere */
    int vector_bytes;           /* a CPU's vector register: 16, 32 or 64 */
    int64_t max_group;          /* work-items in a group */
    int64_t local_bytes;        /* as reported: the portable path's limit */
    int64_t static_local_bytes; /* the nvidia path's limit, for static __local arrays */
    int64_t cache_bytes;
    int64_t max_buffer_bytes;
    int64_t memory_bytes;
} device_facts;

clave_status read_facts(cl_device_id id, device_facts *facts);
const char *path_name(kernel_path path);

#endif
