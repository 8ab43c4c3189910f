#include "runtime/ptx.h"

#include <stdlib.h>
#include <string.h>

static const char marker[] = "//@";
static const char target[] = ".target sm_90";

bool ptx_has_markers(const char *ptx, size_t size) {
    return memmem(ptx, size, marker, strlen(marker)) != NULL;
}

char *ptx_retarget(const char *ptx, size_t size) {
    const char *found = memmem(ptx, size, target, strlen(target));
    if (!found)
        return NULL;
    size_t head = (size_t)(found - ptx) + sizeof target - 1;
    if (head == size || (ptx[head] != ',' && ptx[head] != '\n'))
        return NULL;
    char *copy = malloc(size + 1);
    if (!copy)
        return NULL;
    memcpy(copy, ptx, head);
    copy[head] = 'a';
    memcpy(copy + head + 1, ptx + head, size - head);

    char *end = copy + size + 1;
    for (char *at = copy; (at = memmem(at, (size_t)(end - at), marker, strlen(marker)));)
        memset(at, ' ', strlen(marker));
    return copy;
}
