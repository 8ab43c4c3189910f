/* The PTX rewriter: whatever the driver hands back, the copy differs only by the new target and by
 * blanks where markers stood. */
#include "runtime/ptx.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *ptx = (const char *)data;
    char *copy = ptx_retarget(ptx, size);
    if (!copy)
        return 0;
    require(!ptx_has_markers(copy, size + 1));
    require(memmem(copy, size + 1, ".target sm_90a", strlen(".target sm_90a")));
    size_t added = 0;
    for (size_t i = 0; i < size; i++) {
        if (copy[i + added] == ptx[i])
            continue;
        added += copy[i + added] == 'a';
        require(added <= 1);
        require(copy[i + added] == ptx[i] || (copy[i + added] == ' ' && strchr("/@", ptx[i])));
    }
    require(added == 1);
    free(copy);
    return 0;
}
