#include "cli/device.h"

#include "cli/complaint.h"
#include "cli/json.h"

#include <stdlib.h>
#include <string.h>

bool opencl_ok(cl_int code, const char *function) {
    return code == CL_SUCCESS || complain("%s failed with OpenCL error %d", function, code);
}

size_t device_list(cl_device_id ids[MAX_DEVICES]) {
    cl_platform_id platforms[MAX_DEVICES];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MAX_DEVICES, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    cl_uint count = 0;
    for (cl_uint i = 0; i < platform_count && i < MAX_DEVICES && count < MAX_DEVICES; i++) {
        cl_uint found = 0;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MAX_DEVICES - count, ids + count,
                           &found) == CL_SUCCESS)
            count += found;
    }
    if (count == 0)
        complain("no OpenCL device found. Install your GPU's OpenCL driver, or PoCL to run on the "
                 "CPU (Debian and Ubuntu: apt install pocl-opencl-icd)");
    return count < MAX_DEVICES ? count : MAX_DEVICES;
}

static bool ask(cl_device_id id, cl_device_info what, size_t size, void *value) {
    return opencl_ok(clGetDeviceInfo(id, what, size, value, NULL), "clGetDeviceInfo");
}

bool device_describe(cl_device_id id, bench_device *device) {
    *device = (bench_device){.id = id};
    if (clave_describe_device(id, &device->info) != CLAVE_OK)
        return complain("%s", clave_last_error());
    cl_device_type type = 0;
    cl_platform_id platform = NULL;
    if (!ask(id, CL_DEVICE_TYPE, sizeof type, &type) ||
        !ask(id, CL_DEVICE_PLATFORM, sizeof platform, &platform) ||
        !ask(id, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(cl_ulong), &device->memory_bytes) ||
        !ask(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(cl_ulong), &device->max_buffer_bytes) ||
        !ask(id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, sizeof(cl_ulong), &device->cache_bytes))
        return false;
    device->type = type & CL_DEVICE_TYPE_GPU   ? "gpu"
                   : type & CL_DEVICE_TYPE_CPU ? "cpu"
                                               : "accelerator";
    return opencl_ok(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof device->platform,
                                       device->platform, NULL),
                     "clGetPlatformInfo");
}

static bool is_index(const char *selector) {
    return *selector && strspn(selector, "0123456789") == strlen(selector);
}

bool device_find(const char *selector, int64_t local_rank, cl_device_id *id) {
    cl_device_id ids[MAX_DEVICES];
    size_t count = device_list(ids);
    if (count == 0)
        return false;
    if (selector && is_index(selector) && strtoull(selector, NULL, 10) < count) {
        *id = ids[strtoull(selector, NULL, 10)];
        return true;
    }
    /* "4090" is part of a name, but "1" is an index even where there is no such device. */
    bool by_name = selector && (!is_index(selector) || strlen(selector) > 2);
    cl_device_id fits[MAX_DEVICES];
    size_t fit_count = 0;
    for (size_t i = 0; i < count; i++) {
        bench_device device;
        if (!device_describe(ids[i], &device))
            return false;
        if (by_name ? strcasestr(device.info.name, selector) ||
                          strcasestr(device.platform, selector) || strcasestr(device.type, selector)
                    : !selector && !strcmp(device.type, "gpu"))
            fits[fit_count++] = ids[i];
    }
    if (fit_count == 0 && selector)
        return complain("unknown device '%s'; 'clave devices' lists them", selector);
    *id = fit_count ? fits[(size_t)local_rank % fit_count] : ids[(size_t)local_rank % count];
    return true;
}

bool device_open(cl_device_id id, bool profiling, bench_device *device) {
    if (!device_describe(id, device))
        return false;
    cl_int code = CL_SUCCESS;
    device->context = clCreateContext(NULL, 1, &id, NULL, NULL, &code);
    if (!opencl_ok(code, "clCreateContext"))
        return false;
    device->queue =
        clCreateCommandQueue(device->context, id, profiling ? CL_QUEUE_PROFILING_ENABLE : 0, &code);
    if (code != CL_SUCCESS)
        device_close(device);
    return opencl_ok(code, "clCreateCommandQueue");
}

void device_close(bench_device *device) {
    clave_teardown();
    if (device->queue)
        clReleaseCommandQueue(device->queue);
    if (device->context)
        clReleaseContext(device->context);
    device->queue = NULL;
    device->context = NULL;
}

json_t *device_json(const bench_device *device) {
    const clave_device_info *info = &device->info;
    return json_pack("{so so so ss ss sb si sI sI sI}", "device", json_text(info->name), "platform",
                     json_text(device->platform), "driver", json_text(info->driver), "type",
                     device->type, "kernels", info->kernels, "fp64", info->fp64, "compute_units",
                     info->compute_units, "memory_bytes", (json_int_t)device->memory_bytes,
                     "max_buffer_bytes", (json_int_t)device->max_buffer_bytes, "local_bytes",
                     (json_int_t)info->local_bytes);
}
