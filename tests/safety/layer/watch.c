#include "safety/layer/layer.h"

#include <string.h>

watch *this_watch(void) {
    /* The other models may allocate on first use, and the allocator calls this. */
    static _Thread_local watch state __attribute__((tls_model("initial-exec")));
    return &state;
}

bool take_step(const char *name) {
    watch *w = this_watch();
    if (!w->on || w->inside_driver || (w->spared && strcmp(w->spared, name) == 0) ||
        ++w->steps != w->fail_at)
        return true;
    w->failed = name;
    return false;
}
