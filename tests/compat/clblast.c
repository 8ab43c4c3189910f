/* CLBlast's own conventions, and what it lacked, through its C interface. */
#include "compat/floats.h"

#include <clblast_c.h>
#include <clblast_half.h>
#include <math.h>

#define ON_QUEUE &device.queue, NULL
#define PLAIN_2X2X2 CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo, 2, 2, 2

static void indices_count_from_zero(void **state) {
    (void)state;
    cl_mem result = FLOATS(0, 0);
    assert_success(CLBlastiSamax(4, result, 1, FLOATS(1, 7, 7, 1), 0, 1, ON_QUEUE));
    assert_int_equal(index_at(result, 1), 1);
    assert_success(CLBlastiCamax(2, result, 0, FLOATS(2, 0, 1, 9), 0, 1, ON_QUEUE));
    assert_int_equal(index_at(result, 0), 1);
}

static void complex_sums_land_in_complex_elements(void **state) {
    (void)state;
    cl_mem x = FLOATS(3, 0, 0, -4), result = FLOATS(9, 9, 9, 9, 9, 9);
    assert_success(CLBlastScsum(2, result, 0, x, 0, 1, ON_QUEUE));
    assert_success(CLBlastScnrm2(2, result, 1, x, 0, 1, ON_QUEUE));
    assert_success(CLBlastScasum(2, result, 2, x, 0, 1, ON_QUEUE));
    assert_floats(result, 3, -4, 5, 9, 7, 9);
}

static void rotations_and_half_precision_work(void **state) {
    (void)state;
    cl_mem x = FLOATS(1, 2), y = FLOATS(3, 4);
    assert_success(CLBlastSrot(2, x, 0, 1, y, 0, 1, 0, 1, ON_QUEUE));
    assert_floats(x, 3, 4);
    assert_floats(y, -1, -2);

    half value = FloatToHalf(1.5F);
    cl_mem h = buffer_of(&value, sizeof value);
    assert_success(CLBlastHscal(1, FloatToHalf(-3), h, 0, 1, ON_QUEUE));
    download(h, &value, sizeof value);
    assert_true(HalfToFloat(value) == -4.5F);
}

static void a_batch_has_scalars_and_offsets_for_each_member(void **state) {
    (void)state;
    cl_mem a = FLOATS(1, 0, 0, 1, 0, 1, 1, 0), b = FLOATS(1, 2, 3, 4);
    cl_mem c = FLOATS(1, 1, 1, 1, 1, 1, 1, 1);
    assert_success(CLBlastSgemmBatched(PLAIN_2X2X2, (float[]){1, 2}, a, (size_t[]){0, 4}, 2, b,
                                       (size_t[]){0, 0}, 2, (float[]){0, 10}, c, (size_t[]){4, 0},
                                       2, 2, ON_QUEUE));
    assert_floats(c, 14, 12, 18, 16, 1, 2, 3, 4);
}

static void a_scratch_buffer_of_the_stated_size_is_accepted(void **state) {
    (void)state;
    size_t bytes = 0;
    assert_success(
        CLBlastSGemmTempBufferSize(PLAIN_2X2X2, 0, 2, 0, 2, 0, 2, &device.queue, &bytes));
    cl_mem scratch = clCreateBuffer(device.context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    assert_non_null(scratch);
    cl_mem a = FLOATS(1, 2, 3, 4), c = FLOATS(0, 0, 0, 0);
    cl_event event;
    assert_success(CLBlastSgemmWithTempBuffer(PLAIN_2X2X2, 1, a, 0, 2, a, 0, 2, 0, c, 0, 2,
                                              &device.queue, &event, scratch));
    assert_success(clWaitForEvents(1, &event));
    assert_floats(c, 7, 10, 15, 22);
    clReleaseEvent(event);
    clReleaseMemObject(scratch);
}

static CLBlastStatusCode gemm(cl_mem a, size_t lda, cl_mem b, cl_mem c, size_t stride,
                              size_t batch) {
    return CLBlastSgemmStridedBatched(PLAIN_2X2X2, 1, a, 0, lda, 0, b, 0, 2, 0, 0, c, 0, 2, stride,
                                      batch, ON_QUEUE);
}

static void refusals_have_clblast_codes(void **state) {
    (void)state;
    cl_mem big = FLOATS(0, 0, 0, 0), small = FLOATS(0), c = FLOATS(3, 3, 3, 3);
    assert_int_equal(gemm(big, 1, big, c, 4, 1), CLBlastInvalidLeadDimA);
    assert_int_equal(gemm(big, 2, NULL, c, 4, 1), CLBlastInvalidMatrixB);
    assert_int_equal(gemm(small, 2, big, c, 4, 1), CLBlastInsufficientMemoryA);
    assert_int_equal(gemm(big, 2, big, c, 4, 2), CLBlastInsufficientMemoryC);
    assert_int_equal(gemm(big, 2, big, c, 0, 2), CLBlastInvalidLeadDimC);
    assert_int_equal(gemm(big, 2, big, c, 4, 0), CLBlastInvalidBatchCount);
    assert_floats(c, 3, 3, 3, 3);

    assert_int_equal(CLBlastSscal(2, 1, c, 0, 0, ON_QUEUE), CLBlastInvalidIncrementX);
    assert_int_equal(
        CLBlastSger(CLBlastLayoutColMajor, 2, 2, 1, big, 0, 1, big, 0, 0, c, 0, 2, ON_QUEUE),
        CLBlastInvalidIncrementY);
    assert_int_equal(CLBlastScopy(2, NULL, 0, 1, c, 0, 1, ON_QUEUE), CLBlastInvalidVectorX);
    assert_int_equal(CLBlastScopy(2, big, 0, 1, c, 0, 0, ON_QUEUE), CLBlastInvalidIncrementY);
    assert_int_equal(CLBlastScopy(2, big, 0, 1, small, 0, 1, ON_QUEUE), CLBlastInsufficientMemoryY);
    assert_int_equal(CLBlastScopy(2, big, 0, 1, c, 0, 1, NULL, NULL), CLBlastInvalidCommandQueue);
    assert_int_equal(CLBlastSnrm2(2, small, 1, big, 0, 1, ON_QUEUE),
                     CLBlastInsufficientMemoryScalar);
    assert_int_equal(CLBlastShad(2, 1, big, 0, 1, big, 0, 1, 0, small, 0, 1, ON_QUEUE),
                     CLBlastInsufficientMemoryZ);
    assert_int_equal(CLBlastSaxpyBatched(2, NULL, big, NULL, 1, c, NULL, 1, 1, ON_QUEUE),
                     CLBlastInvalidValue);
}

static void a_search_passes_over_nan(void **state) {
    (void)state;
    __typeof__(CLBlastiSamax) *searches[] = {CLBlastiSamax, CLBlastiSamin, CLBlastiSmax,
                                             CLBlastiSmin};
    cl_mem x = FLOATS(NAN, 1, 2, NAN), result = FLOATS(9);
    for (size_t i = 0; i < 4; i++) {
        assert_success(searches[i](4, result, 0, x, 0, 1, ON_QUEUE));
        assert_int_equal(index_at(result, 0), i % 2 ? 1 : 2);
        assert_success(searches[i](2, result, 0, x, 0, 3, ON_QUEUE));
        assert_int_equal(index_at(result, 0), 0);
    }
    assert_success(CLBlastiCamax(2, result, 0, FLOATS(5, NAN, 1, 1), 0, 1, ON_QUEUE));
    assert_int_equal(index_at(result, 0), 1);
}

static void an_unknown_option_is_taken_for_the_other(void **state) {
    (void)state;
    cl_mem a = FLOATS(1, 2, 3, 4), x = FLOATS(1, 10), y = FLOATS(0, 0);
    assert_success(CLBlastSgemv(0, 114, 2, 2, 1, a, 0, 2, x, 0, 1, 0, y, 0, 1, ON_QUEUE));
    assert_floats(y, 21, 43);
    for (CLBlastLayout layout = CLBlastLayoutRowMajor; layout <= CLBlastLayoutColMajor; layout++) {
        assert_success(CLBlastSsymv(layout, 0, 2, 1, a, 0, 2, x, 0, 1, 0, y, 0, 1, ON_QUEUE));
        assert_floats(y, 21, 42);
    }
    assert_success(CLBlastSsymm(CLBlastLayoutColMajor, 0, CLBlastTriangleUpper, 1, 2, 1, a, 0, 2, x,
                                0, 1, 0, y, 0, 1, ON_QUEUE));
    assert_floats(y, 31, 43);
    assert_success(CLBlastSsyrk(CLBlastLayoutRowMajor, 0, CLBlastTransposeNo, 2, 1, 1, x, 0, 1, 0,
                                a, 0, 2, ON_QUEUE));
    assert_floats(a, 1, 2, 10, 100);
}

static void a_negative_increment_walks_back_from_the_offset(void **state) {
    (void)state;
    const size_t back = (size_t)-1;
    cl_mem x = FLOATS(1, 2, 3, 4, 5), y = FLOATS(0, 0, 0);
    assert_success(CLBlastScopy(3, x, 2, back, y, 0, 1, ON_QUEUE));
    assert_floats(y, 3, 2, 1);
    assert_success(CLBlastSaxpyBatched(3, (float[]){10}, x, (size_t[]){4}, 2 * back, y,
                                       (size_t[]){0}, 1, 1, ON_QUEUE));
    assert_floats(y, 53, 32, 11);
    assert_success(CLBlastSscal(2, 10, x, 1, back, ON_QUEUE));
    assert_floats(x, 10, 20, 3, 4, 5);
    assert_success(CLBlastScopy(3, x, 1, back, y, 0, 1, ON_QUEUE)); /* no room: as in BLAS */
    assert_floats(y, 4, 3, 20);
    assert_success(CLBlastiSamax(5, y, 0, x, 4, back, ON_QUEUE));
    assert_int_equal(index_at(y, 0), 3);
}

/* Columns that overlap make a convolution of a product. */
static void the_inputs_of_a_listed_batch_may_overlap(void **state) {
    (void)state;
    cl_mem a = FLOATS(1, 2, 3), b = FLOATS(1, 10, 100), c = FLOATS(0, 0, 0, 0);
    assert_success(CLBlastSgemmBatched(PLAIN_2X2X2, (float[]){1}, a, (size_t[]){0}, 1, b,
                                       (size_t[]){0}, 1, (float[]){0}, c, (size_t[]){0}, 2, 1,
                                       ON_QUEUE));
    assert_floats(c, 21, 32, 210, 320);
}

static void a_product_may_replace_its_input(void **state) {
    (void)state;
    enum { N = 7 };
    float counting[N * N], shift[N * N] = {0}, shifted[N * N], turned[N * N];
    for (int i = 0; i < N * N; i++) {
        counting[i] = (float)i;
        shifted[(i + N) % (N * N)] = turned[i % N * N + i / N] = (float)i;
        shift[i] = (i % N + 1) % N == i / N ? 1 : 0;
    }
    CLBlastLayout col = CLBlastLayoutColMajor;
    cl_mem a = buffer_of(counting, sizeof counting), b = buffer_of(shift, sizeof shift);
    assert_success(CLBlastSgemm(col, CLBlastTransposeNo, CLBlastTransposeNo, N, N, N, 1, a, 0, N, b,
                                0, N, 0, a, 0, N, ON_QUEUE));
    check_floats(a, shifted, sizeof shifted);
    a = buffer_of(counting, sizeof counting);
    assert_success(CLBlastSomatcopy(col, CLBlastTransposeYes, N, N, 1, a, 0, N, a, 0, N, ON_QUEUE));
    check_floats(a, turned, sizeof turned);
    a = buffer_of(counting, sizeof counting);
    assert_success(
        CLBlastSgemv(col, CLBlastTransposeYes, N, N, 1, b, 0, N, a, 0, 1, 0, a, 0, 1, ON_QUEUE));
    assert_floats(a, 6, 0, 1, 2, 3, 4, 5);
}

static void one_tap_needs_no_dilation(void **state) {
    (void)state;
    cl_mem columns = FLOATS(0, 0, 0, 0);
    assert_success(CLBlastSim2col(CLBlastKernelModeCrossCorrelation, 1, 1, 3, 1, 2, 0, 0, 1, 1, 0,
                                  1, FLOATS(1, 2, 3), 0, columns, 0, ON_QUEUE));
    assert_floats(columns, 1, 2, 2, 3);
}

static void a_float_too_large_for_half_is_infinite(void **state) {
    (void)state;
    assert_true(HalfToFloat(FloatToHalf(65535)) == 65504);
    assert_true(HalfToFloat(FloatToHalf(-65536)) == -INFINITY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indices_count_from_zero),
        cmocka_unit_test(complex_sums_land_in_complex_elements),
        cmocka_unit_test(rotations_and_half_precision_work),
        cmocka_unit_test(a_batch_has_scalars_and_offsets_for_each_member),
        cmocka_unit_test(a_scratch_buffer_of_the_stated_size_is_accepted),
        cmocka_unit_test(a_search_passes_over_nan),
        cmocka_unit_test(an_unknown_option_is_taken_for_the_other),
        cmocka_unit_test(a_negative_increment_walks_back_from_the_offset),
        cmocka_unit_test(the_inputs_of_a_listed_batch_may_overlap),
        cmocka_unit_test(a_product_may_replace_its_input),
        cmocka_unit_test(one_tap_needs_no_dilation),
        cmocka_unit_test(a_float_too_large_for_half_is_infinite),
        cmocka_unit_test(refusals_have_clblast_codes),
    };
    return cmocka_run_group_tests(tests, open_device, close_buffers);
}
