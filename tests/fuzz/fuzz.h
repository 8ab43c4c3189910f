/* What the libFuzzer targets share. Besides crashes and leaks, each looks for broken promises. */
#ifndef CLAVE_TESTS_FUZZ_H
#define CLAVE_TESTS_FUZZ_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool promise) {
    if (!promise)
        abort();
}

#endif
