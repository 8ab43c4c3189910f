#include "safety/layer/memory.h"

#include <stdlib.h>

enum { MAX_BUFFERS = 256 };

static struct {
    cl_mem buffer;
    size_t bytes;
} held[MAX_BUFFERS];
static memory_use use;

memory_use memory_used(void) {
    return use;
}

bool memory_has_room(size_t bytes) {
    const pose *p = this_pose();
    return !p->free_bytes || p->places_late || use.bytes + bytes <= p->free_bytes;
}

bool memory_is_overdrawn(void) {
    return this_pose()->free_bytes && use.bytes > this_pose()->free_bytes;
}

void memory_take(cl_mem buffer, size_t bytes) {
    if (!buffer || !this_pose()->free_bytes)
        return;
    size_t at = 0;
    while (held[at].buffer)
        if (++at == MAX_BUFFERS)
            abort();
    held[at].buffer = buffer;
    held[at].bytes = bytes;
    use.made++;
    use.bytes += bytes;
}

void memory_give_back(cl_mem buffer) {
    for (size_t at = 0; use.bytes && at < MAX_BUFFERS; at++)
        if (held[at].buffer == buffer) {
            held[at].buffer = NULL;
            use.bytes -= held[at].bytes;
        }
}
