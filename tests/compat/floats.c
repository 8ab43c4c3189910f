#include "compat/floats.h"

#include <math.h>

enum { MAX_BUFFERS = 256, MAX_ELEMENTS = 64 };

static cl_mem buffers[MAX_BUFFERS];
static int buffer_count;

cl_mem buffer_of(const void *data, size_t bytes) {
    assert_true(buffer_count < MAX_BUFFERS);
    return buffers[buffer_count++] = upload(data, bytes);
}

int close_buffers(void **state) {
    while (buffer_count > 0)
        clReleaseMemObject(buffers[--buffer_count]);
    return close_device(state);
}

void check_floats(cl_mem buffer, const float *expected, size_t bytes) {
    float actual[MAX_ELEMENTS];
    assert_true(bytes <= sizeof actual);
    download(buffer, actual, bytes);
    size_t count = bytes / sizeof *actual;
    float largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmaxf(largest, fabsf(expected[i]));
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(actual[i] - expected[i]) <= 1e-5F * largest))
            fail_msg("element %zu is %g, not %g", i, actual[i], expected[i]);
}

cl_uint index_at(cl_mem buffer, size_t i) {
    cl_uint indices[MAX_ELEMENTS];
    download(buffer, indices, (i + 1) * sizeof *indices);
    return indices[i];
}
