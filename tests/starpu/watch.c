/* Preloaded, it takes its orders from variables: WATCH_FAILING_LAUNCH, and WATCH_SPOILT_DOWNLOAD,
 * which names a download in which one double gets 1e-6 added, or becomes 0 if it is NaN. That is
 * the last, or the one WATCH_SPOILT_PLACE before it. */
#include "watch.h"

#include <clave.h>
#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

watched watch;
static _Atomic(cl_command_queue) first_queue;

static long long variable(const char *name) {
    const char *text = getenv(name);
    return text ? strtoll(text, NULL, 10) : 0;
}

void watch_reset(void) {
    long long held = watch.bytes_held;
    watch = (watched){.bytes_held = held, .most_bytes_held = held};
    first_queue = NULL;
}

static cl_mem_flags flags_of(cl_mem buffer) {
    cl_mem_flags flags = 0;
    REAL(clGetMemObjectInfo)(buffer, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    return flags;
}

static long long device_bytes(cl_mem buffer) {
    size_t bytes = 0;
    REAL(clGetMemObjectInfo)(buffer, CL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    return flags_of(buffer) & (CL_MEM_ALLOC_HOST_PTR | CL_MEM_USE_HOST_PTR) ? 0 : (long long)bytes;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host,
                      cl_int *code) {
    if (flags == CL_MEM_USE_HOST_PTR && watch.copies_host_memory)
        flags = CL_MEM_COPY_HOST_PTR;
    if ((flags & CL_MEM_ALLOC_HOST_PTR && watch.refuses_pinning) ||
        (flags & CL_MEM_USE_HOST_PTR && ++watch.wrappings == watch.failing_wrapping)) {
        if (code)
            *code = CL_MEM_OBJECT_ALLOCATION_FAILURE;
        return NULL;
    }
    cl_mem buffer = REAL(clCreateBuffer)(context, flags, bytes, host, code);
    watch.bytes_held += buffer ? device_bytes(buffer) : 0;
    long long held = watch.bytes_held;
    if (held > watch.most_bytes_held)
        watch.most_bytes_held = held;
    return buffer;
}

/* Nothing here retains a buffer. */
cl_int clReleaseMemObject(cl_mem buffer) {
    watch.bytes_held -= device_bytes(buffer);
    watch.unwrappings += (flags_of(buffer) & CL_MEM_USE_HOST_PTR) != 0;
    return REAL(clReleaseMemObject)(buffer);
}

static bool is_widest(cl_kernel kernel, size_t width) {
    static struct {
        cl_kernel kernel;
        size_t width;
    } seen[64];
    int i = 0;
    while (i < 63 && seen[i].kernel && seen[i].kernel != kernel)
        i++;
    bool is_wider = width > seen[i].width;
    seen[i].kernel = kernel;
    seen[i].width = is_wider ? width : seen[i].width;
    return is_wider;
}

static bool has_ended(cl_event event) {
    cl_int state = CL_COMPLETE;
    REAL(clGetEventInfo)(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return state == CL_COMPLETE;
}

static void count_overlaps(cl_command_queue queue, cl_event event, bool is_risky) {
    static struct {
        cl_command_queue queue;
        cl_event event;
        bool is_risky;
    } recent[16];
    static unsigned next;
    for (int i = 0; i < 16; i++) {
        if (!recent[i].event || recent[i].queue == queue || has_ended(recent[i].event))
            continue;
        watch.overlaps++;
        watch.risky_overlaps += is_risky || recent[i].is_risky;
    }
    if (recent[next].event)
        REAL(clReleaseEvent)(recent[next].event);
    REAL(clRetainEvent)(event);
    recent[next].queue = queue;
    recent[next].event = event;
    recent[next].is_risky = is_risky;
    next = (next + 1) % 16;
}

static void *complete_later(void *event) {
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    REAL(clSetUserEventStatus)(event, CL_COMPLETE);
    REAL(clReleaseEvent)(event);
    return NULL;
}

static void hold_up(cl_command_queue queue) {
    cl_context context = NULL;
    REAL(clGetCommandQueueInfo)(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    cl_event event = REAL(clCreateUserEvent)(context, NULL);
    REAL(clEnqueueBarrierWithWaitList)(queue, 1, &event, NULL);
    pthread_t thread;
    if (pthread_create(&thread, NULL, complete_later, event) == 0)
        pthread_detach(thread);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waits, const cl_event *list, cl_event *event) {
    cl_command_queue first = NULL;
    if (atomic_compare_exchange_strong(&first_queue, &first, queue))
        watch.queues_used++;
    else if (first != queue)
        watch.queues_used = 2;
    long long failing = watch.failing_launch + variable("WATCH_FAILING_LAUNCH");
    if (++watch.launches >= failing && failing)
        return CL_INVALID_KERNEL_ARGS;
    if (watch.launches == watch.late_launch)
        hold_up(queue);
    cl_int code = REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, global, local, waits,
                                               list, event);
    if (code == CL_SUCCESS && event && watch.counts_overlaps)
        count_overlaps(queue, *event, is_widest(kernel, global[0]));
    return code;
}

/* Tiles are what moves without blocking. A card reports its lack of memory at a first use. */
cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                            size_t bytes, const void *host, cl_uint waits, const cl_event *list,
                            cl_event *event) {
    if (bytes == 1 && ++watch.slots == watch.failing_slot)
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (!blocks) {
        long long number = ++watch.uploads;
        if (number == watch.failing_upload)
            return CL_OUT_OF_RESOURCES;
        watch.bytes_uploaded += (long long)bytes;
        watch.launches_at_upload[(number - 1) % 128] = watch.launches;
    }
    return REAL(clEnqueueWriteBuffer)(queue, buffer, blocks, offset, bytes, host, waits, list,
                                      event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t bytes, void *host, cl_uint waits, const cl_event *list,
                           cl_event *event) {
    bool spoils = false;
    if (!blocks) {
        long long number = ++watch.downloads;
        if (number == watch.failing_download)
            return CL_OUT_OF_RESOURCES;
        watch.bytes_downloaded += (long long)bytes;
        spoils = number == variable("WATCH_SPOILT_DOWNLOAD");
    }
    cl_int code = REAL(clEnqueueReadBuffer)(queue, buffer, blocks || spoils, offset, bytes, host,
                                            waits, list, event);
    if (spoils) {
        double *spoilt = (double *)((char *)host + bytes) - 1 - variable("WATCH_SPOILT_PLACE");
        *spoilt = isnan(*spoilt) ? 0 : *spoilt + 1e-6;
    }
    return code;
}
