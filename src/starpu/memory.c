#include "starpu/memory.h"

#include "starpu/faults.h"

#include <stdlib.h>
#include <string.h>

static cl_context context_of(cl_command_queue queue) {
    cl_context context = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    return context;
}

static cl_mem create_buffer(cl_command_queue queue, cl_mem_flags flags, size_t bytes) {
    return clCreateBuffer(context_of(queue), flags, bytes, NULL, NULL);
}

/* OpenCL lets a driver keep a copy instead. So the host changes a byte that the device has used
 * already, and looks whether the device's copy of it comes back unasked. */
bool works_on_host_memory(cl_command_queue queue) {
    char *page = os_allocate_pages(2 * (size_t)TILE_ALIGNMENT);
    if (!page)
        return false;
    char *tile = memset(page + TILE_ALIGNMENT, 0, 2);
    cl_mem buffer = clCreateBuffer(context_of(queue), CL_MEM_USE_HOST_PTR, 2, tile, NULL);
    bool works = buffer;
    for (char mark = 1; works && mark <= 2; mark++) {
        tile[0] = mark;
        works = clEnqueueCopyBuffer(queue, buffer, buffer, 0, 1, 1, 0, NULL, NULL) == CL_SUCCESS &&
                clFinish(queue) == CL_SUCCESS && tile[1] == mark;
    }
    if (buffer)
        clReleaseMemObject(buffer);
    os_free_pages(page);
    return works;
}

bool region_take(region *self, cl_command_queue queue, size_t bytes) {
    cl_mem buffer = create_buffer(queue, CL_MEM_ALLOC_HOST_PTR, bytes);
    void *mapped = buffer ? clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                               0, bytes, 0, NULL, NULL, NULL)
                          : NULL;
    if (mapped) {
        os_prefer_huge_pages(mapped, bytes);
        clRetainCommandQueue(queue);
        *self = (region){mapped, buffer, queue};
        return true;
    }
    if (buffer)
        clReleaseMemObject(buffer);
    *self = (region){.data = os_allocate_pages(bytes)};
    return self->data || fault(CLAVE_NO_MEMORY, "the host is out of memory");
}

void region_free(region *self) {
    if (self->queue) {
        clEnqueueUnmapMemObject(self->queue, self->buffer, self->data, 0, NULL, NULL);
        clFinish(self->queue);
        clReleaseCommandQueue(self->queue);
    }
    if (self->buffer)
        clReleaseMemObject(self->buffer);
    else
        os_free_pages(self->data);
    *self = (region){0};
}

void pool_begin(pool *self, cl_command_queue queue, bool on_host) {
    *self = (pool){.queue = queue, .on_host = on_host, .lock = PTHREAD_MUTEX_INITIALIZER};
}

void pool_empty(pool *self) {
    for (int i = 0; i < self->count; i++)
        region_free(&self->slots[i]);
    free(self->slots);
    self->slots = NULL;
    self->count = self->idle = 0;
}

/* A driver may find a buffer's memory only at its first use. */
static bool take_on_device(region *slot, cl_command_queue queue, size_t bytes) {
    *slot = (region){.buffer = create_buffer(queue, CL_MEM_READ_WRITE, bytes)};
    if (slot->buffer &&
        clEnqueueWriteBuffer(queue, slot->buffer, CL_TRUE, 0, 1, "", 0, NULL, NULL) == CL_SUCCESS)
        return true;
    region_free(slot);
    return false;
}

bool pool_reserve(pool *self, int count, size_t slot_bytes) {
    if (slot_bytes != self->slot_bytes)
        pool_empty(self);
    self->slot_bytes = slot_bytes;
    if (count <= self->count)
        return true;
    region *slots = realloc(self->slots, (size_t)count * sizeof *slots);
    if (!slots)
        return fault(CLAVE_NO_MEMORY, "the host is out of memory");
    self->slots = slots;
    for (; self->count < count; self->idle = ++self->count) {
        region *slot = &slots[self->count];
        if (!(self->on_host ? region_take : take_on_device)(slot, self->queue, slot_bytes)) {
            fault(CLAVE_NO_MEMORY,
                  "the device has room for only %d of %d tiles of %zu bytes: allow it less memory",
                  self->count, count, slot_bytes);
            pool_empty(self);
            return false;
        }
    }
    return true;
}

bool pool_is_pinned(const pool *self) {
    for (int i = 0; i < self->count; i++)
        if (!self->slots[i].buffer)
            return false;
    return true;
}

region pool_take(pool *self) {
    pthread_mutex_lock(&self->lock);
    region slot = self->idle ? self->slots[--self->idle] : (region){0};
    pthread_mutex_unlock(&self->lock);
    return slot;
}

void pool_return(pool *self, region slot) {
    pthread_mutex_lock(&self->lock);
    self->slots[self->idle++] = slot;
    pthread_mutex_unlock(&self->lock);
}
