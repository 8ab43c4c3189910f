/* Takes the place of malloc in a test program, so that each allocation is a step of the layer's,
 * those that libc makes on the library's behalf included. */
#include "safety/layer/layer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The build gives the prefix under which glibc, or AddressSanitizer, offers its own allocator. */
void *real_malloc(size_t bytes) __asm__(REAL_PREFIX "malloc");
void *real_calloc(size_t count, size_t bytes) __asm__(REAL_PREFIX "calloc");
void *real_realloc(void *block, size_t bytes) __asm__(REAL_PREFIX "realloc");
void real_free(void *block) __asm__(REAL_PREFIX "free");

static bool may_allocate(const char *function) {
    if (take_step(function))
        return true;
    errno = ENOMEM;
    return false;
}

static void *counted(void *block, long change) {
    watch *w = this_watch();
    if (block && w->on && !w->inside_driver)
        w->blocks += change;
    return block;
}

CLAVE_API void *malloc(size_t bytes) {
    return may_allocate(__func__) ? counted(real_malloc(bytes), 1) : NULL;
}

CLAVE_API void *calloc(size_t count, size_t bytes) {
    return may_allocate(__func__) ? counted(real_calloc(count, bytes), 1) : NULL;
}

CLAVE_API void *realloc(void *block, size_t bytes) {
    long change = block == NULL;
    return may_allocate(__func__) ? counted(real_realloc(block, bytes), change) : NULL;
}

CLAVE_API void free(void *block) {
    real_free(counted(block, -1));
}

/* AddressSanitizer's own would not come through malloc. */
CLAVE_API char *strdup(const char *text) {
    size_t bytes = strlen(text) + 1;
    char *copy = malloc(bytes);
    return copy ? memcpy(copy, text, bytes) : NULL;
}
