/* As much static thread-local storage as jemalloc has, and more. */
static _Thread_local char cache[4096] __attribute__((tls_model("initial-exec")));

__attribute__((visibility("default"))) char *allocator_cache(void) {
    return cache;
}
