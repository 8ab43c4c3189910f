#include "runtime/facts.h"

#include "base/error.h"
#include "base/integers.h"
#include "runtime/family.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* From the makers' extensions. */
enum {
    CAPABILITY_MAJOR_NV = 0x4000,
    CAPABILITY_MINOR_NV = 0x4001,
    WAVEFRONT_WIDTH_AMD = 0x4043,
    SUB_GROUP_SIZES_INTEL = 0x4108,
    IP_VERSION_INTEL = 0x4250
};

enum { MAX_EXTENSION_BYTES = 8 << 10 };

static const char *const path_names[] = {"portable", "cpu", "nvidia"};

const char *path_name(kernel_path path) {
    return path_names[path];
}

/* A run of queries that stops at the first failure. */
typedef struct {
    cl_device_id id;
    cl_int code;
} inquiry;

static void ask(inquiry *q, cl_device_info what, size_t size, void *value) {
    if (q->code == CL_SUCCESS)
        q->code = clGetDeviceInfo(q->id, what, size, value, NULL);
}

static int ask_uint(inquiry *q, cl_device_info what) {
    cl_uint value = 0;
    ask(q, what, sizeof value, &value);
    return (int)value;
}

static int64_t ask_ulong(inquiry *q, cl_device_info what) {
    cl_ulong value = 0;
    ask(q, what, sizeof value, &value);
    return (int64_t)value;
}

static void ask_text(inquiry *q, cl_device_info what, char *text, int size) {
    char whole[1024] = "";
    ask(q, what, sizeof whole - 1, whole);
    snprintf(text, (size_t)size, "%.*s", size - 1, whole);
}

static int64_t ask_max_group(inquiry *q) {
    size_t group = 0;
    size_t items[16] = {0};
    ask(q, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof group, &group);
    ask(q, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof items, items);
    return (int64_t)(items[0] < group ? items[0] : group);
}

static unsigned ask_extensions(inquiry *q) {
    static const struct {
        const char *name;
        unsigned bit;
    } known[] = {{"cl_amd_device_attribute_query", AMD_QUERIES},
                 {"cl_intel_device_attribute_query", INTEL_QUERIES},
                 {"cl_intel_required_subgroup_size", INTEL_SIZES},
                 {"cl_intel_subgroup_matrix_multiply_accumulate", INTEL_MATRIX}};
    char list[MAX_EXTENSION_BYTES] = "";
    ask(q, CL_DEVICE_EXTENSIONS, sizeof list - 1, list);
    unsigned found = 0;
    for (size_t i = 0; i < COUNT(known); i++)
        found |= strstr(list, known[i].name) ? known[i].bit : 0;
    return found;
}

static int ask_least_sub_group(inquiry *q) {
    size_t sizes[16] = {0};
    ask(q, SUB_GROUP_SIZES_INTEL, sizeof sizes, sizes);
    size_t least = sizes[0];
    for (size_t i = 1; i < COUNT(sizes) && sizes[i]; i++)
        least = sizes[i] < least ? sizes[i] : least;
    return (int)least;
}

/* What only the maker's own driver answers. Others lack its instructions too, and leave zeros. */
static void ask_maker(inquiry *q, device_facts *facts) {
    if (facts->vendor == VENDOR_NVIDIA) {
        int major = ask_uint(q, CAPABILITY_MAJOR_NV);
        facts->capability = 10 * major + ask_uint(q, CAPABILITY_MINOR_NV);
    } else if (!facts->is_cpu) {
        facts->extensions = ask_extensions(q);
    }
    if (facts->extensions & AMD_QUERIES)
        facts->sub_group = ask_uint(q, WAVEFRONT_WIDTH_AMD);
    if (facts->extensions & INTEL_SIZES)
        facts->sub_group = ask_least_sub_group(q);
    if (facts->extensions & INTEL_QUERIES) {
        int version = ask_uint(q, IP_VERSION_INTEL); /* older drivers pack it more tightly */
        facts->architecture = version >> 22 ? version >> 22 : version >> 16;
    }
}

/* llvmpipe counts the turns of all of a work-item's loops together, and after 65,535 of them ends
 * every loop without a word. Some are left here for what surrounds a kernel's long loop. */
static int64_t max_turns_of(const char *name) {
    return strncmp(name, "llvmpipe", strlen("llvmpipe")) == 0 ? 60000 : 0;
}

int64_t least_shares(const device_facts *facts, int64_t turns, int64_t inner_turns) {
    if (!facts->max_turns)
        return 1;
    return max64(ceil_div(turns, max64(facts->max_turns / inner_turns, 1)), 1);
}

clave_status check_turns(const device_facts *facts, const char *operand, int64_t turns) {
    if (least_shares(facts, turns, 1) == 1)
        return CLAVE_OK;
    return fail(CLAVE_UNSUPPORTED, operand,
                "%s is too large for %s, whose driver cuts long loops short", operand, facts->name);
}

/* A CPU that reports no vectors gives its lanes to work-items, as a GPU does. */
static clave_status choose_path(device_facts *facts, int lanes) {
    facts->path = facts->is_cpu && lanes > 1 ? PATH_CPU
                  : facts->capability        ? PATH_NVIDIA
                                             : PATH_PORTABLE;
    const char *forced = os_variable("CLAVE_KERNELS");
    if (!forced || !*forced)
        return CLAVE_OK;
    for (size_t path = 0; path < COUNT(path_names); path++) {
        if (strcasecmp(forced, path_names[path]) != 0)
            continue;
        facts->path = (kernel_path)path;
        const char *obstacle = path == PATH_NVIDIA && !facts->capability ? "is no NVIDIA GPU"
                               : path == PATH_CPU && facts->max_turns    ? "cuts long loops short"
                                                                         : NULL;
        if (obstacle) {
            log_line("%s %s: using the portable kernels", facts->name, obstacle);
            facts->path = PATH_PORTABLE;
        }
        if (facts->path != PATH_NVIDIA)
            facts->instructions = 0;
        return CLAVE_OK;
    }
    return fail(CLAVE_BAD_VALUE, "", "CLAVE_KERNELS is \"%s\": use portable, cpu or nvidia",
                forced);
}

clave_status read_facts(cl_device_id id, device_facts *facts) {
    inquiry q = {id, CL_SUCCESS};
    *facts = (device_facts){0};
    ask_text(&q, CL_DEVICE_NAME, facts->name, sizeof facts->name);
    ask_text(&q, CL_DRIVER_VERSION, facts->driver, sizeof facts->driver);
    int64_t type = ask_ulong(&q, CL_DEVICE_TYPE);
    facts->is_cpu = (type & CL_DEVICE_TYPE_CPU) && !(type & CL_DEVICE_TYPE_GPU);
    facts->fp64 = ask_ulong(&q, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
    facts->compute_units = ask_uint(&q, CL_DEVICE_MAX_COMPUTE_UNITS);
    int lanes = ask_uint(&q, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    facts->vector_bytes = lanes >= 16 ? 64 : lanes >= 8 ? 32 : 16;
    facts->max_group = ask_max_group(&q);
    facts->local_bytes = ask_ulong(&q, CL_DEVICE_LOCAL_MEM_SIZE);
    facts->cache_bytes = ask_ulong(&q, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    facts->max_buffer_bytes = ask_ulong(&q, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    facts->memory_bytes = ask_ulong(&q, CL_DEVICE_GLOBAL_MEM_SIZE);
    facts->vendor = ask_uint(&q, CL_DEVICE_VENDOR_ID);
    if (q.code != CL_SUCCESS)
        return fail_opencl(q.code, "clGetDeviceInfo");

    ask_maker(&q, facts);
    find_family(facts);
    facts->max_turns = max_turns_of(facts->name);
#ifdef __aarch64__ /* whose vectors PoCL does not report */
    facts->has_neon = facts->is_cpu && !facts->max_turns;
#endif
    return choose_path(facts, facts->has_neon ? 4 : lanes);
}

clave_status clave_describe_device(cl_device_id device, clave_device_info *info) {
    if (!info)
        return fail(CLAVE_BAD_VALUE, "info", "info is NULL");
    device_facts facts;
    clave_status status = read_facts(device, &facts);
    if (status != CLAVE_OK)
        return status;
    *info = (clave_device_info){
        .kernels = path_name(facts.path),
        .fp64 = facts.fp64,
        .compute_units = facts.compute_units,
        .local_bytes = local_room(&facts),
    };
    memcpy(info->name, facts.name, sizeof info->name);
    memcpy(info->family, facts.family, sizeof info->family);
    memcpy(info->driver, facts.driver, sizeof info->driver);
    return CLAVE_OK;
}
