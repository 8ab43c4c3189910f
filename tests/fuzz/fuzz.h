/* What the libFuzzer targets share. Besides crashes and leaks, each looks for broken promises. */
#ifndef CLAVE_TESTS_FUZZ_H
#define CLAVE_TESTS_FUZZ_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool promise) {
    if (!promise)
        abort();
}

/* The input as a string, to be freed. */
static inline char *input_text(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    require(text);
    return text;
}

#endif
