/* Memory for tiles. All that a call needs is taken before it begins, since StarPU can only wait
 * for ever where it finds none, and it is kept for the next call, since pinning is slow. */
#ifndef CLAVE_STARPU_MEMORY_H
#define CLAVE_STARPU_MEMORY_H

#include <clave/core.h>
#include <pthread.h>

enum { TILE_ALIGNMENT = 256 };

/* Whether a buffer made over a tile's host memory is that memory, with no need to map it. */
bool works_on_host_memory(cl_command_queue queue);

/* Host memory. Only that of a mapped buffer is pinned, which lets a card copy at the bus's speed
 * and beside its kernels. Where the driver has none left, it is plain, and `buffer` is NULL. */
typedef struct {
    void *data;
    cl_mem buffer;
    cl_command_queue queue;
} region;

bool region_take(region *self, cl_command_queue queue, size_t bytes);
void region_free(region *self);

/* Equal slots for one tile each: buffers on a queue's device, or regions of the host. */
typedef struct {
    cl_command_queue queue;
    bool on_host;
    pthread_mutex_t lock;
    size_t slot_bytes;
    int count, idle;
    region *slots; /* the idle ones first */
} pool;

void pool_begin(pool *self, cl_command_queue queue, bool on_host);
void pool_empty(pool *self);

/* Makes it hold at least `count` slots, of just that size. All must be idle. */
bool pool_reserve(pool *self, int count, size_t slot_bytes);
bool pool_is_pinned(const pool *self);

static inline int64_t pool_bytes(const pool *self) {
    return self->count * (int64_t)self->slot_bytes;
}

/* From any thread. All zeros if none is idle. */
region pool_take(pool *self);
void pool_return(pool *self, region slot);

#endif
