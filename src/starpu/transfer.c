#include "starpu/transfer.h"

#include "starpu/engine.h"
#include "starpu/faults.h"

#include <errno.h>

typedef struct starpu_matrix_interface replica;

cl_mem buffer_of(const void *interface) {
    return (cl_mem)((const replica *)interface)->dev_handle; /* NOLINT(performance-no-int-to-ptr) */
}

static void *host_memory_of(const replica *copy) {
    return (void *)copy->ptr; /* NOLINT(performance-no-int-to-ptr) */
}

/* A failure is a fault alone, or StarPU would wait for memory. */
static cl_mem buffer_in_place(const replica *copy, cl_context context) {
    cl_int code = CL_SUCCESS;
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_USE_HOST_PTR, copy->allocsize, host_memory_of(copy), &code);
    opencl_succeeds(code, "clCreateBuffer");
    return buffer;
}

static starpu_ssize_t take_slot(void *interface, unsigned node) {
    replica *copy = interface;
    engine_device *device = device_of_node(node);
    copy->dev_handle = (uintptr_t)(engine.is_in_place ? buffer_in_place(copy, device->context)
                                                      : pool_take(&device->slots).buffer);
    copy->ld = copy->nx;
    return copy->dev_handle || engine.is_in_place ? (starpu_ssize_t)copy->allocsize : -ENOMEM;
}

static void return_slot(void *interface, unsigned node) {
    cl_mem buffer = buffer_of(interface);
    if (!engine.is_in_place)
        pool_return(&device_of_node(node)->slots, (region){.buffer = buffer});
    else if (buffer)
        clReleaseMemObject(buffer);
}

/* Without `event`, it waits. */
static int move(const replica *host, cl_mem buffer, unsigned node, bool is_upload,
                cl_event *event) {
    if (has_fault() || engine.is_in_place)
        return 0;
    cl_command_queue queue =
        is_upload ? device_of_node(node)->uploads : device_of_node(node)->downloads;
    void *data = host_memory_of(host);
    const size_t origin[3] = {0}, box[3] = {host->nx * host->elemsize, host->ny, 1};
    size_t bytes = box[0] * box[1], pitch = host->ld * host->elemsize;
    cl_bool waits = !event;
    cl_int code;
    if (host->ld == host->nx)
        code = is_upload
                   ? clEnqueueWriteBuffer(queue, buffer, waits, 0, bytes, data, 0, NULL, event)
                   : clEnqueueReadBuffer(queue, buffer, waits, 0, bytes, data, 0, NULL, event);
    else
        code = is_upload ? clEnqueueWriteBufferRect(queue, buffer, waits, origin, origin, box,
                                                    box[0], 0, pitch, 0, data, 0, NULL, event)
                         : clEnqueueReadBufferRect(queue, buffer, waits, origin, origin, box,
                                                   box[0], 0, pitch, 0, data, 0, NULL, event);
    if (!opencl_succeeds(code, is_upload ? "a tile's upload" : "a tile's download"))
        return 0;
    *(is_upload ? &engine.bytes_uploaded : &engine.bytes_downloaded) += (long long)bytes;
    clFlush(queue);
    return event ? -EAGAIN : 0;
}

static int start_upload(void *from, unsigned host, void *to, unsigned node, cl_event *event) {
    (void)host;
    return move(from, buffer_of(to), node, true, event);
}

static int start_download(void *from, unsigned node, void *to, unsigned host, cl_event *event) {
    (void)host;
    return move(to, buffer_of(from), node, false, event);
}

static int upload(void *from, unsigned host, void *to, unsigned node) {
    return start_upload(from, host, to, node, NULL);
}

static int download(void *from, unsigned node, void *to, unsigned host) {
    return start_download(from, node, to, host, NULL);
}

static struct starpu_data_interface_ops *tile_operations(void) {
    static const struct starpu_data_copy_methods methods = {.ram_to_opencl = upload,
                                                            .opencl_to_ram = download,
                                                            .ram_to_opencl_async = start_upload,
                                                            .opencl_to_ram_async = start_download};
    static struct starpu_data_interface_ops operations;
    if (!operations.copy_methods) {
        operations = starpu_interface_matrix_ops;
        operations.allocate_data_on_node = take_slot;
        operations.free_data_on_node = return_slot;
        operations.copy_methods = &methods;
        operations.dontcache = 1; /* a slot goes back as soon as its tile is unregistered */
    }
    return &operations;
}

starpu_data_handle_t register_tile(const clave_starpu_tile *tile, size_t element_bytes) {
    replica home = {.id = STARPU_MATRIX_INTERFACE_ID,
                    .ptr = (uintptr_t)tile->data,
                    .dev_handle = (uintptr_t)tile->data,
                    .nx = (uint32_t)tile->rows,
                    .ny = (uint32_t)tile->cols,
                    .ld = (uint32_t)tile->ld,
                    .elemsize = element_bytes,
                    .allocsize = (size_t)(tile->rows * tile->cols) * element_bytes};
    starpu_data_handle_t handle = NULL;
    starpu_data_register(&handle, STARPU_MAIN_RAM, &home, tile_operations());
    for (int i = 0; engine.is_in_place && i < engine.device_count; i++)
        ((replica *)starpu_data_get_interface_on_node(handle, engine.devices[i].node))->ptr =
            home.ptr;
    return handle;
}
