/* What Clave needs to know of a device, and the kernel path that follows from it. */
#ifndef CLAVE_RUNTIME_FACTS_H
#define CLAVE_RUNTIME_FACTS_H

#include <clave/core.h>

typedef enum { PATH_PORTABLE, PATH_CPU, PATH_NVIDIA } kernel_path;

/* Instructions beyond OpenCL C. */
enum {
    HAS_MMA = 1 << 0,
    HAS_ASYNC_COPY = 1 << 1,
    HAS_WGMMA = 1 << 2,
    HAS_MFMA = 1 << 3,
    HAS_WMMA = 1 << 4,
    HAS_DPAS8 = 1 << 5,
    HAS_DPAS16 = 1 << 6
};

/* The driver's extensions that matter here. Only a maker's own driver has its queries. */
enum { AMD_QUERIES = 1 << 0, INTEL_QUERIES = 1 << 1, INTEL_SIZES = 1 << 2, INTEL_MATRIX = 1 << 3 };

typedef struct {
    char name[128];
    char driver[128];
    char family[40];       /* from the general to the particular: "gpu nvidia sm_86" */
    int vendor;            /* as the driver numbers them */
    kernel_path path;      /* from the device, or from CLAVE_KERNELS */
    unsigned instructions; /* that its kernels may use: none, where that names another path */
    unsigned extensions;
    int architecture; /* AMD's digits, 0x90a for gfx90a; Intel's generation, 12; else 0 */
    int sub_group;    /* the least that AMD's or Intel's driver offers; else 0 */
    bool is_cpu;
    bool fp64;
    int compute_units;
    int capability;             /* NVIDIA's compute capability, 90 for 9.0; 0 elsewhere */
    bool has_neon;              /* a CPU with 32 registers of 16 bytes */
    int vector_bytes;           /* a CPU's vector register: 16, 32 or 64 */
    int64_t max_group;          /* work-items in a group */
    int64_t local_bytes;        /* as reported: the portable path's limit */
    int64_t static_local_bytes; /* the nvidia path's limit, for static __local arrays */
    int64_t cache_bytes;
    int64_t max_buffer_bytes;
    int64_t memory_bytes;
    int64_t max_turns; /* that a work-item's loops may take together; 0 where there is no limit */
} device_facts;

clave_status read_facts(cl_device_id id, device_facts *facts);
const char *path_name(kernel_path path);

/* The local memory that a kernel of the device's own path may declare. */
static inline int64_t local_room(const device_facts *facts) {
    return facts->path == PATH_NVIDIA ? facts->static_local_bytes : facts->local_bytes;
}

/* Among how many work-items, or launches, a loop must be shared to stay within max_turns. Each of
 * its turns counts as `inner_turns`, with the loops inside it: UNROLL is only a hint. */
int64_t least_shares(const device_facts *facts, int64_t turns, int64_t inner_turns);

/* Refuses `turns` that one work-item cannot take. The size of `operand` is the cause. */
clave_status check_turns(const device_facts *facts, const char *operand, int64_t turns);

#endif
