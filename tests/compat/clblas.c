/* clBLAS's own conventions: set-up, index base, status codes, and what it lets pass. */
#include "compat/floats.h"

#include <clBLAS.h>
#include <math.h>

#define ON_QUEUE 1, &device.queue, 0, NULL, NULL

static clblasStatus gemm(clblasOrder layout, size_t k, cl_mem a, size_t lda, cl_mem b, size_t ldb,
                         float beta, cl_mem c, size_t ldc) {
    return clblasSgemm(layout, clblasNoTrans, clblasNoTrans, 2, 2, k, 1, a, 0, lda, b, 0, ldb, beta,
                       c, 0, ldc, ON_QUEUE);
}

static void some_routines_run_before_setup(void **state) {
    (void)state;
    cl_mem a = FLOATS(1, 2, 3, 4), c = FLOATS(NAN, NAN, NAN, NAN);
    assert_int_equal(clblasScopy(4, a, 0, 1, c, 0, 1, ON_QUEUE), clblasNotInitialized);
    assert_success(gemm(clblasRowMajor, 2, a, 2, FLOATS(5, 6, 7, 8), 2, 0, c, 2));
    assert_success(clblasSscal(2, 2, c, 0, 1, ON_QUEUE));
    assert_floats(c, 38, 44, 43, 50);
    assert_success(clblasSetup());
}

static void indices_count_from_one(void **state) {
    (void)state;
    cl_mem result = FLOATS(0, 0), scratch = FLOATS(9, 9, 9, 9, 9, 9, 9, 9);
    assert_success(clblasiSamax(4, result, 1, FLOATS(1, 7, 7, 1), 0, 1, scratch, ON_QUEUE));
    assert_int_equal(index_at(result, 1), 2);
    assert_success(clblasiSamax(2, result, 0, FLOATS(9, 5, 9, 1), 1, 2, NULL, ON_QUEUE));
    assert_int_equal(index_at(result, 0), 1);
}

static void legal_calls_that_clblas_refused_succeed(void **state) {
    (void)state;
    cl_mem y = FLOATS(0, 0, 0), c = FLOATS(3, 3, 3, 3);
    assert_success(clblasSaxpy(0, 1, y, 0, 1, y, 0, 1, ON_QUEUE));
    assert_success(clblasSaxpy(3, 1, FLOATS(5), 0, 0, y, 0, 1, ON_QUEUE));
    assert_success(clblasSaxpy(3, 1, FLOATS(1, 2, 3), 0, -1, y, 0, 1, ON_QUEUE));
    assert_floats(y, 8, 7, 6);
    assert_success(gemm(clblasColumnMajor, 0, y, 2, y, 1, 2, c, 2));
    assert_floats(c, 6, 6, 6, 6);
}

static void a_norm_with_a_negative_increment_is_zero(void **state) {
    (void)state;
    cl_mem x = FLOATS(3, 4), result = FLOATS(9, 9);
    assert_success(clblasSnrm2(2, result, 0, x, 0, -1, NULL, ON_QUEUE));
    assert_success(clblasSnrm2(2, result, 1, x, 0, 1, NULL, ON_QUEUE));
    assert_floats(result, 0, 5);
}

static void refusals_have_clblas_codes(void **state) {
    (void)state;
    cl_mem big = FLOATS(0, 0, 0, 0), small = FLOATS(0), c = FLOATS(3, 3, 3, 3);
    clblasOrder col = clblasColumnMajor;
    assert_int_equal(gemm(7, 2, big, 2, big, 2, 0, c, 2), clblasInvalidValue);
    assert_int_equal(gemm(col, SIZE_MAX, big, 2, big, 2, 0, c, 2), clblasInvalidDim);
    assert_int_equal(gemm(col, 2, NULL, 2, big, 2, 0, c, 2), clblasInvalidMatA);
    assert_int_equal(gemm(col, 2, big, 1, big, 2, 0, c, 2), clblasInvalidLeadDimA);
    assert_int_equal(gemm(col, 2, big, 2, big, 1, 0, c, 2), clblasInvalidLeadDimB);
    assert_int_equal(gemm(col, 2, big, 2, big, 2, 0, c, 1), clblasInvalidLeadDimC);
    assert_int_equal(gemm(col, 2, big, 2, small, 2, 0, c, 2), clblasInsufficientMemMatB);
    assert_int_equal(gemm(col, 2, big, 2, big, 2, 0, c, 3), clblasInsufficientMemMatC);
    assert_floats(c, 3, 3, 3, 3);

    assert_int_equal(clblasScopy(2, NULL, 0, 1, c, 0, 1, ON_QUEUE), clblasInvalidVecX);
    assert_int_equal(clblasScopy(2, big, 0, 1, c, 0, 0, ON_QUEUE), clblasInvalidIncY);
    assert_int_equal(clblasScopy(2, big, 3, 1, c, 0, 1, ON_QUEUE), clblasInsufficientMemVecX);
    assert_int_equal(clblasSnrm2(2, small, 1, c, 0, 1, big, ON_QUEUE), clblasInsufficientMemVecY);
    assert_int_equal(clblasSasum(2, small, 1, c, 0, 1, big, ON_QUEUE), clblasInsufficientMemVecX);

    cl_command_queue none = NULL;
    assert_int_equal(clblasSscal(1, 2, c, 0, 1, 0, &none, 0, NULL, NULL), clblasInvalidValue);
    assert_int_equal(clblasSscal(1, 2, c, 0, 1, 1, &none, 0, NULL, NULL),
                     clblasInvalidCommandQueue);
    assert_int_equal(clblasSscal(1, 2, c, 0, 1, 1, &device.queue, 1, NULL, NULL),
                     clblasInvalidEventWaitList);
}

static void a_search_passes_over_nan(void **state) {
    (void)state;
    cl_mem result = FLOATS(9), scratch = FLOATS(0, 0, 0, 0, 0, 0);
    assert_success(clblasiSamax(3, result, 0, FLOATS(NAN, 1, 2), 0, 1, scratch, ON_QUEUE));
    assert_int_equal(index_at(result, 0), 3);
    assert_success(clblasiSamax(2, result, 0, FLOATS(1, 2), 0, -1, scratch, ON_QUEUE));
    assert_int_equal(index_at(result, 0), 0);
}

static void a_leading_dimension_of_0_repeats_a_line(void **state) {
    (void)state;
    cl_mem line = FLOATS(1, 2, 0), b = FLOATS(1, 10, 100, 1000), c = FLOATS(0, 0, 0, 0);
    clblasOrder col = clblasColumnMajor;
    assert_success(gemm(col, 2, line, 0, b, 2, 0, c, 2));
    assert_floats(c, 11, 22, 1100, 2200);
    assert_success(gemm(clblasRowMajor, 2, line, 0, b, 2, 0, c, 2));
    assert_floats(c, 201, 2010, 201, 2010);
    assert_success(
        clblasSgemv(col, clblasNoTrans, 2, 2, 1, line, 0, 0, b, 0, 1, 0, c, 0, 1, ON_QUEUE));
    assert_floats(c, 11, 22);
    assert_success(clblasSger(col, 2, 1, 1, line, 0, 1, b, 1, 1, c, 0, 0, ON_QUEUE));
    assert_floats(c, 21, 42);
    assert_int_equal(gemm(col, 2, b, 2, b, 2, 0, c, 0), clblasInvalidLeadDimC);
}

static void an_unknown_option_is_taken_for_a_known_one(void **state) {
    (void)state;
    cl_mem a = FLOATS(1, 2, 3, 4), x = FLOATS(1, 10), y = FLOATS(0, 0);
    assert_success(
        clblasSgemv(clblasColumnMajor, 7, 2, 2, 1, a, 0, 2, x, 0, 1, 0, y, 0, 1, ON_QUEUE));
    assert_floats(y, 21, 43);
    assert_success(clblasSgemv(7, clblasNoTrans, 2, 2, 1, a, 0, 2, x, 0, 1, 1, y, 0, 1, ON_QUEUE));
    assert_floats(y, 42, 86);
    assert_success(clblasSsymv(clblasColumnMajor, 7, 2, 1, a, 0, 2, x, 0, 1, 0, y, 0, 1, ON_QUEUE));
    assert_floats(y, 21, 42);
}

static void later_queues_may_be_null(void **state) {
    (void)state;
    cl_mem x = FLOATS(1, 2);
    cl_event events[2];
    assert_success(clblasSaxpy(2, 2, FLOATS(1, 2), 0, 1, x, 0, 1, 2,
                               (cl_command_queue[]){device.queue, NULL}, 0, NULL, events));
    assert_success(clWaitForEvents(2, events));
    assert_floats(x, 3, 6);
    cl_uint references;
    assert_success(
        clGetEventInfo(events[1], CL_EVENT_REFERENCE_COUNT, sizeof references, &references, NULL));
    assert_true(references >= 2);
    assert_success(clReleaseEvent(events[0]));
    assert_success(clReleaseEvent(events[1]));
}

static void scratch_images_are_accepted(void **state) {
    (void)state;
    clblasStatus status = clblasInvalidValue;
    assert_success(clblasRemoveScratchImage(clblasAddScratchImage(device.context, 8, 8, &status)));
    assert_success(status);
}

static void teardown_ends_the_session(void **state) {
    (void)state;
    clblasTeardown();
    assert_int_equal(clblasScopy(1, FLOATS(1), 0, 1, FLOATS(1), 0, 1, ON_QUEUE),
                     clblasNotInitialized);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(some_routines_run_before_setup),
        cmocka_unit_test(indices_count_from_one),
        cmocka_unit_test(legal_calls_that_clblas_refused_succeed),
        cmocka_unit_test(a_norm_with_a_negative_increment_is_zero),
        cmocka_unit_test(refusals_have_clblas_codes),
        cmocka_unit_test(a_search_passes_over_nan),
        cmocka_unit_test(a_leading_dimension_of_0_repeats_a_line),
        cmocka_unit_test(an_unknown_option_is_taken_for_a_known_one),
        cmocka_unit_test(later_queues_may_be_null),
        cmocka_unit_test(scratch_images_are_accepted),
        cmocka_unit_test(teardown_ends_the_session),
    };
    return cmocka_run_group_tests(tests, open_device, close_buffers);
}
