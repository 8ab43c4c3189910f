/* As much static thread-local storage as a sanitizer's run time has. */
static _Thread_local char cache[300000] __attribute__((tls_model("initial-exec")));

__attribute__((visibility("default"))) char *allocator_cache(void) {
    return cache;
}
