#include "cli/legacy/client.h"

#include "cli/complaint.h"

#include <inttypes.h>
#include <stdio.h>

bool device_type_of(const option_value switches[3], cl_device_type *type) {
    *type = switches[0].given   ? CL_DEVICE_TYPE_GPU
            : switches[1].given ? CL_DEVICE_TYPE_CPU
            : switches[2].given ? CL_DEVICE_TYPE_ALL
                                : 0;
    return switches[0].given + switches[1].given + switches[2].given < 2 ||
           complain("--gpu, --cpu and --all exclude each other");
}

bool device_at(int64_t platform, cl_device_type type, int64_t index, cl_device_id *id) {
    cl_device_id ids[MAX_DEVICES];
    size_t count = device_list(ids);
    if (!count)
        return false;
    cl_platform_id platforms[MAX_DEVICES] = {0};
    clGetPlatformIDs(MAX_DEVICES, platforms, NULL);
    int64_t seen = 0;
    for (size_t i = 0; i < count && platform < MAX_DEVICES; i++) {
        cl_platform_id owner = NULL;
        cl_device_type kind = 0;
        clGetDeviceInfo(ids[i], CL_DEVICE_PLATFORM, sizeof owner, &owner, NULL);
        clGetDeviceInfo(ids[i], CL_DEVICE_TYPE, sizeof kind, &kind, NULL);
        *id = ids[i];
        if ((platform == ANY_PLATFORM || owner == platforms[platform]) && kind & type &&
            seen++ == index)
            return true;
    }
    const char *what = type == CL_DEVICE_TYPE_GPU   ? "GPU"
                       : type == CL_DEVICE_TYPE_CPU ? "CPU"
                                                    : "device";
    return platform == ANY_PLATFORM
               ? complain("OpenCL offers no %s here", what)
               : complain("platform %" PRId64 " has no %s %" PRId64, platform, what, index);
}

measure_settings fixed_settings(int64_t samples, int64_t calls) {
    measure_settings settings = measure_defaults;
    settings.samples = samples;
    settings.calls = calls;
    settings.warm_up = 0;
    return settings;
}

bool outcome_is_right(const bench_device *device, const bench_case *c, const measurement *result,
                      const char *too_large) {
    if (result->status == STATUS_OK)
        return true;
    double total = 0;
    bool fits = true;
    for (int i = 0; i < c->operand_count; i++) {
        double bytes = (double)operand_bytes(&c->operands[i]);
        total += bytes;
        fits = fits && bytes <= (double)device->max_buffer_bytes &&
               total <= (double)device->memory_bytes;
    }
    return complain("%s: %s", fits ? choice_at(STATUS_CHOICES, result->status).text : too_large,
                    result->message);
}

short_text format_gflops(double flops, double seconds) {
    double gflops = flops / seconds * 1e-9;
    short_text out;
    snprintf(out.text, sizeof out.text, gflops < 999999 ? "%g" : "%.0f", gflops);
    return out;
}

int give_up(const char *prefix, int status) {
    fprintf(stderr, "%s%s\n", prefix, complaint());
    return status;
}
