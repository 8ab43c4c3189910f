/* Small buffers of floats, written and checked as lists. */
#ifndef CLAVE_TESTS_COMPAT_FLOATS_H
#define CLAVE_TESTS_COMPAT_FLOATS_H

#include "support/device.h"

/* As upload, but the buffer is released by close_buffers. */
cl_mem buffer_of(const void *data, size_t bytes);

/* A group's teardown, in place of close_device. */
int close_buffers(void **state);

/* The buffer starts with these values, to a relative 1e-5 of the largest. */
void check_floats(cl_mem buffer, const float *expected, size_t bytes);

#define LIST(...) (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__})
#define FLOATS(...) buffer_of(LIST(__VA_ARGS__))
#define assert_floats(buffer, ...) check_floats(buffer, LIST(__VA_ARGS__))

/* Each interface's code for success is 0. */
#define assert_success(call) assert_int_equal(call, 0)

cl_uint index_at(cl_mem buffer, size_t i);

#endif
