#include "cli/device.h"

#include "cli/complaint.h"
#include "cli/json.h"

bool opencl_ok(cl_int code, const char *function) {
    return code == CL_SUCCESS || complain("%s failed with OpenCL error %d", function, code);
}

size_t device_list(cl_device_id ids[MAX_DEVICES]) {
    size_t count = 0;
    if (clave_list_devices(ids, MAX_DEVICES, &count) != CLAVE_OK)
        complain("%s", clave_last_error());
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

bool device_find(const char *selector, int64_t local_rank, cl_device_id *id) {
    return clave_find_device(selector, (size_t)local_rank, id) == CLAVE_OK ||
           complain("%s", clave_last_error());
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
