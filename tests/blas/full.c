/* A full matrix of more than 2^31 elements, in each family of kernels. It fills a buffer of 8.6 GB
 * and passes over it ten times, so it is run by hand, on a GPU. */
#include "support/device.h"

enum { ROWS = 65536, COLS = 32769 };
static const int64_t N = (int64_t)ROWS * COLS;

static clave_view filled(int64_t n, float value) {
    cl_mem source = upload(&value, sizeof value);
    cl_mem buffer =
        clCreateBuffer(device.context, CL_MEM_READ_WRITE, (size_t)n * sizeof value, NULL, NULL);
    if (!buffer)
        fail_msg("the device has no room for %ld floats", (long)n);
    clave_view view = clave_vector(CLAVE_SINGLE, buffer, 0, n, 1);
    assert_ok(clave_copy(&device.call, clave_vector(CLAVE_SINGLE, source, 0, n, 0), view));
    clReleaseMemObject(source);
    return view;
}

static void expect(clave_view view, int64_t at, float wanted) {
    float got = -1;
    clEnqueueReadBuffer(device.queue, view.buffer, CL_TRUE, (size_t)at * sizeof got, sizeof got,
                        &got, 0, NULL, NULL);
    if (got != wanted)
        fail_msg("element %ld is %g, not %g", (long)at, got, wanted);
}

static void indices_pass_two_to_the_31(void **state) {
    (void)state;
    const clave_call *call = &device.call;
    const clave_scalar one = {1, 0}, zero = {0, 0};
    clave_view all = filled(N, 1), ones = filled((int64_t)ROWS * 8, 1),
               out = filled((int64_t)ROWS * 8, 0);
    clave_view a = clave_matrix(CLAVE_SINGLE, all.buffer, 0, CLAVE_COLUMN_MAJOR, ROWS, COLS, ROWS);
    clave_view down = clave_vector(CLAVE_SINGLE, ones.buffer, 0, ROWS, 1);
    clave_view across = clave_vector(CLAVE_SINGLE, ones.buffer, 0, COLS, 1);

    /* A becomes 0, but for 5 in its last element. */
    assert_ok(clave_scal(call, (clave_scalar){5, 0},
                         clave_vector(CLAVE_SINGLE, all.buffer, N - 1, 1, 1)));
    assert_ok(clave_ger(call, (clave_scalar){-1, 0}, down, across, a));
    assert_ok(clave_scal(call, (clave_scalar){1.25, 0}, all));
    expect(all, N - 2, 0);
    expect(all, N - 1, 5);

    assert_ok(clave_nrm2(call, all, clave_vector(CLAVE_SINGLE, out.buffer, 0, 1, 1)));
    expect(out, 0, 5);
    cl_ulong position = 0;
    assert_ok(clave_amax(call, all, (clave_index){out.buffer, .wide = true}));
    download(out.buffer, &position, sizeof position);
    assert_int_equal(position, N - 1);

    assert_ok(
        clave_gemv(call, one, a, across, zero, clave_vector(CLAVE_SINGLE, out.buffer, 0, ROWS, 1)));
    expect(out, ROWS - 1, 5);
    assert_ok(clave_gemv(call, one, clave_transposed(a), down, zero,
                         clave_vector(CLAVE_SINGLE, out.buffer, 0, COLS, 1)));
    expect(out, COLS - 1, 5);

    /* As GEMM's input, and then as its output. */
    clave_view b = clave_matrix(CLAVE_SINGLE, ones.buffer, 0, CLAVE_COLUMN_MAJOR, COLS, 8, COLS);
    clave_view c = clave_matrix(CLAVE_SINGLE, out.buffer, 0, CLAVE_COLUMN_MAJOR, ROWS, 8, ROWS);
    assert_ok(clave_gemm(call, one, a, b, zero, c));
    expect(out, ROWS * 8 - 2, 0);
    expect(out, ROWS * 8 - 1, 5);
    assert_ok(clave_gemm(call, one, c, clave_transposed(b), one, a));
    expect(all, N - 2, 0);
    expect(all, N - 1, 45);

    clReleaseMemObject(all.buffer);
    clReleaseMemObject(ones.buffer);
    clReleaseMemObject(out.buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(indices_pass_two_to_the_31)};
    return cmocka_run_group_tests(tests, open_device, close_device);
}
