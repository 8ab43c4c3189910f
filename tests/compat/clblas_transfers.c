/* clBLAS's helpers that make, move and fill matrices. */
#include "compat/floats.h"

#include <clBLAS.h>

#define ON_QUEUE device.queue, 0, NULL

static const size_t bytes = sizeof(float);
static const float counting[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};

static cl_mem nine_zeros(void) {
    return FLOATS(0, 0, 0, 0, 0, 0, 0, 0, 0);
}

static void matrices_are_made_to_size(void **state) {
    (void)state;
    size_t ld, size;
    assert_success(clblasMatrixSizeInfo(clblasRowMajor, 2, 3, bytes, 1, &ld, &size));
    assert_true(ld == 4 && size == 8 * bytes);
    assert_int_equal(clblasMatrixSizeInfo(clblasRowMajor, SIZE_MAX, 3, bytes, 0, &ld, &size),
                     clblasInvalidValue);

    cl_int error;
    assert_null(
        clblasCreateMatrixWithLd(device.context, clblasColumnMajor, 3, 2, bytes, 2, &size, &error));
    assert_int_equal(error, clblasInvalidValue);
    cl_mem matrix = clblasCreateMatrixFromHost(device.context, clblasColumnMajor, 2, 2, bytes, 2,
                                               (void *)counting, 1, 3, ON_QUEUE, &error);
    assert_success(error);
    assert_floats(matrix, 2, 3, 5, 6);
    clReleaseMemObject(matrix);
}

static void vectors_move(void **state) {
    (void)state;
    cl_mem a = nine_zeros(), b = nine_zeros();
    float host[4] = {0};
    assert_success(clblasWriteVector(3, bytes, counting, 1, a, 2, ON_QUEUE));
    assert_success(clblasCopyVector(3, bytes, a, 2, b, 4, ON_QUEUE));
    assert_success(clblasFillVector(2, bytes, b, 1, &counting[8], ON_QUEUE));
    assert_floats(b, 0, 9, 9, 0, 2, 3, 4, 0, 0);
    assert_success(clblasReadVector(2, bytes, b, 5, host, 1, ON_QUEUE));
    assert_memory_equal(host, ((float[]){0, 3, 4, 0}), sizeof host);
}

static void matrices_move(void **state) {
    (void)state;
    cl_mem a = nine_zeros(), b = nine_zeros();
    float host[6] = {0};
    assert_success(
        clblasWriteMatrix(clblasRowMajor, 2, 3, bytes, counting, 0, 3, a, 1, 4, ON_QUEUE));
    assert_floats(a, 0, 1, 2, 3, 0, 4, 5, 6, 0);
    assert_success(clblasCopyMatrix(clblasColumnMajor, 3, 2, bytes, a, 1, 4, b, 0, 3, ON_QUEUE));
    assert_success(
        clblasFillMatrix(clblasColumnMajor, bytes, b, 6, 2, 1, 2, &counting[8], ON_QUEUE));
    assert_floats(b, 1, 2, 3, 4, 5, 6, 9, 0, 9);
    assert_success(clblasReadMatrix(clblasRowMajor, 3, 2, bytes, b, 0, 3, host, 0, 2, ON_QUEUE));
    assert_memory_equal(host, ((float[]){1, 2, 4, 5, 9, 0}), sizeof host);
}

static void parts_move_behind_events(void **state) {
    (void)state;
    cl_mem a = nine_zeros(), b = nine_zeros();
    float host[2] = {0};
    cl_event gate = clCreateUserEvent(device.context, NULL);
    cl_event done[4];
    clblasOrder row = clblasRowMajor, col = clblasColumnMajor;
    assert_success(clblasWriteSubMatrixAsync(row, bytes, counting, 0, 3, 3, 3, 1, 0, a, 0, 3, 3, 3,
                                             0, 1, 1, 2, device.queue, 1, &gate, &done[0]));
    assert_success(clblasCopySubMatrixAsync(col, bytes, a, 0, 3, 3, 3, 1, 0, b, 0, 3, 3, 3, 0, 2, 2,
                                            1, ON_QUEUE, &done[1]));
    assert_success(clblasFillSubMatrixAsync(row, bytes, b, 0, 3, 3, 3, 0, 1, 2, 2, &counting[8],
                                            ON_QUEUE, &done[2]));
    assert_success(clblasReadSubMatrixAsync(row, bytes, b, 0, 3, 3, 3, 1, 1, host, 0, 1, 2, 1, 0, 0,
                                            2, 1, ON_QUEUE, &done[3]));
    clSetUserEventStatus(gate, CL_COMPLETE);
    assert_success(clWaitForEvents(4, done));
    assert_floats(b, 0, 9, 9, 0, 9, 9, 4, 5, 0);
    assert_true(host[0] == 9 && host[1] == 5);
    for (int i = 0; i < 4; i++)
        clReleaseEvent(done[i]);
    clReleaseEvent(gate);
}

static void a_part_must_lie_inside(void **state) {
    (void)state;
    cl_mem a = nine_zeros();
    clblasOrder col = clblasColumnMajor;
    assert_int_equal(clblasFillSubMatrix(col, bytes, a, 0, 3, 2, 3, 1, 0, 2, 1, counting, ON_QUEUE),
                     clblasInvalidValue);
    assert_int_equal(
        clblasFillSubMatrixAsync(col, bytes, a, 0, 3, 3, 3, -1, 0, 1, 1, counting, ON_QUEUE, NULL),
        clblasInvalidValue);
    assert_int_equal(clblasWriteSubMatrix(col, bytes, counting, 0, 3, 3, 3, 0, 2, a, 0, 3, 3, 3, 0,
                                          0, 1, 2, ON_QUEUE),
                     clblasInvalidValue);
    assert_success(clblasWriteVector(0, bytes, counting, 0, a, 0, ON_QUEUE));
    assert_floats(a, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matrices_are_made_to_size),
        cmocka_unit_test(vectors_move),
        cmocka_unit_test(matrices_move),
        cmocka_unit_test(parts_move_behind_events),
        cmocka_unit_test(a_part_must_lie_inside),
    };
    return cmocka_run_group_tests(tests, open_device, close_buffers);
}
