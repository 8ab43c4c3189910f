/* Buffers and strides that clFFT's manual does not allow, but with which it computes. */
#include "compat/plans.h"

#define EIGHT_ZEROS 0, 0, 0, 0, 0, 0, 0, 0

static clfftPlanHandle batch_of_fours(size_t batch, size_t input, size_t output) {
    clfftPlanHandle plan = new_plan(CLFFT_1D, 4, 0);
    assert_success(clfftSetPlanBatchSize(plan, batch));
    assert_success(clfftSetPlanDistance(plan, input, output));
    return plan;
}

static void one_buffer_serves_both_sides(void **state) {
    (void)state;
    clfftPlanHandle plan = out_of_place(new_plan(CLFFT_1D, 4, 0));
    cl_mem x = FLOATS(RAMP), y = FLOATS(EIGHT_ZEROS);
    assert_success(transform(plan, CLFFT_FORWARD, &x, &x));
    assert_floats(x, RAMP_SPECTRUM);
    assert_success(transform(plan, CLFFT_BACKWARD, &x, &y));
    assert_floats(y, RAMP);
    assert_floats(x, RAMP_SPECTRUM);

    assert_success(clfftSetLayout(plan, CLFFT_COMPLEX_INTERLEAVED, CLFFT_COMPLEX_PLANAR));
    assert_success(transform(plan, CLFFT_FORWARD, &y, (cl_mem[]){x, y}));
    assert_floats(x, 10, -2, -2, -2);
    assert_floats(y, 0, 2, 0, -2);
    assert_success(clfftSetLayout(plan, CLFFT_COMPLEX_PLANAR, CLFFT_COMPLEX_PLANAR));
    assert_success(transform(plan, CLFFT_BACKWARD, (cl_mem[]){x, y}, (cl_mem[]){y, x}));
    assert_floats(y, 1, 2, 3, 4);

    assert_success(clfftSetLayout(plan, CLFFT_REAL, CLFFT_HERMITIAN_INTERLEAVED));
    assert_success(transform(plan, CLFFT_FORWARD, &y, &y));
    assert_floats(y, 10, 0, -2, 2, -2, 0);
}

/* Each result lands on the input of a later transform. */
static void a_sub_buffer_is_its_parent(void **state) {
    (void)state;
    enum { BATCH = 512, FLOATS_IN = 8 * BATCH };
    static float data[2 * FLOATS_IN];
    for (int i = 0; i < FLOATS_IN; i++)
        data[i] = (float[]){RAMP}[i % 8];
    cl_mem whole = buffer_of(data, sizeof data);
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){sizeof data / 4, sizeof data / 2}, NULL);
    assert_success(
        transform(out_of_place(batch_of_fours(BATCH, 4, 4)), CLFFT_FORWARD, &whole, &part));
    download(part, data, sizeof data / 2);
    clReleaseMemObject(part);
    for (int i = 0; i < FLOATS_IN; i++)
        assert_float_equal(data[i], (float[]){RAMP_SPECTRUM}[i % 8], 1e-5);
}

static void a_step_of_0_repeats_the_input(void **state) {
    (void)state;
    cl_mem x = FLOATS(RAMP), y = FLOATS(EIGHT_ZEROS, EIGHT_ZEROS);
    assert_success(transform(out_of_place(batch_of_fours(2, 0, 4)), CLFFT_FORWARD, &x, &y));
    assert_floats(y, RAMP_SPECTRUM, RAMP_SPECTRUM);

    clfftPlanHandle plan = out_of_place(new_plan(CLFFT_2D, 4, 2));
    assert_success(clfftSetPlanInStride(plan, CLFFT_2D, (size_t[]){0, 2}));
    assert_success(transform(plan, CLFFT_FORWARD, &x, &y));
    assert_floats(y, 16, 0, 0, 0, 0, 0, 0, 0, -8, 0, 0, 0, 0, 0, 0, 0);

    plan = batch_of_fours(2, 0, 4);
    x = FLOATS(10, 0, -2, 2, -2, 0, 0, 0);
    assert_success(clfftSetLayout(plan, CLFFT_HERMITIAN_INTERLEAVED, CLFFT_REAL));
    assert_success(transform(plan, CLFFT_BACKWARD, &x, NULL));
    assert_floats(x, 1, 2, 3, 4, 1, 2, 3, 4);
}

/* Enough transforms to fill vector lanes and groups, of real data too, whose points are pairs. */
static void a_long_batch_repeats_its_input(void **state) {
    (void)state;
    enum { BATCH = 67 };
    static float data[8 * BATCH];
    cl_mem y = buffer_of(data, sizeof data);
    for (int real = 0; real < 2; real++) {
        clfftPlanHandle plan = out_of_place(batch_of_fours(BATCH, 0, 4));
        cl_mem x = real ? FLOATS(2, 4, 6, 8) : FLOATS(RAMP);
        if (real)
            assert_success(clfftSetLayout(plan, CLFFT_REAL, CLFFT_HERMITIAN_INTERLEAVED));
        assert_success(transform(plan, CLFFT_FORWARD, &x, &y));
        download(y, data, sizeof data);
        for (int i = 0; i < 8 * BATCH; i++)
            assert_float_equal(data[i],
                               (real && i % 8 < 6 ? 2 : 1) * (float[]){RAMP_SPECTRUM}[i % 8], 1e-5);
    }
}

static void a_batch_that_goes_nowhere_is_one_transform(void **state) {
    (void)state;
    clfftPlanHandle plans[] = {batch_of_fours(0, 4, 4), batch_of_fours(3, 0, 0)};
    for (int i = 0; i < 2; i++) {
        cl_mem x = FLOATS(RAMP, RAMP);
        assert_success(transform(plans[i], CLFFT_FORWARD, &x, NULL));
        assert_floats(x, RAMP_SPECTRUM, RAMP);
    }
    assert_int_equal(bake(out_of_place(batch_of_fours(2, 4, 0))), CLFFT_INVALID_PLAN);
}

static void a_location_of_0_is_out_of_place(void **state) {
    (void)state;
    clfftPlanHandle plan = new_plan(CLFFT_1D, 4, 0);
    cl_mem x = FLOATS(RAMP), y = FLOATS(EIGHT_ZEROS);
    assert_success(clfftSetResultLocation(plan, 0));
    assert_success(transform(plan, CLFFT_FORWARD, &x, &y));
    assert_floats(y, RAMP_SPECTRUM);
}

static void an_axis_of_1_does_not_count_in_transposing(void **state) {
    (void)state;
    clfftPlanHandle plan;
    cl_mem x = FLOATS(RAMP, 5, 0, 6, 0, 7, 0, 8, 0);
    assert_success(clfftCreateDefaultPlan(&plan, device.context, CLFFT_3D, (size_t[]){4, 1, 2}));
    assert_success(clfftSetPlanTransposeResult(plan, CLFFT_TRANSPOSED));
    assert_success(transform(plan, CLFFT_FORWARD, &x, NULL));
    assert_floats(x, 36, 0, -16, 0, -4, 4, 0, 0, -4, 0, 0, 0, -4, -4, 0, 0);
}

static void an_unfit_temporary_buffer_is_passed_over(void **state) {
    (void)state;
    clfftPlanHandle plan = new_plan(CLFFT_2D, 4, 2);
    size_t bytes;
    assert_success(clfftSetPlanTransposeResult(plan, CLFFT_TRANSPOSED));
    assert_success(bake(plan));
    assert_success(clfftGetTmpBufSize(plan, &bytes));
    assert_true(bytes > sizeof(float));
    for (int is_data = 0; is_data < 2; is_data++) {
        cl_mem x = FLOATS(RAMP, EIGHT_ZEROS);
        assert_success(clfftEnqueueTransform(plan, CLFFT_FORWARD, 1, &device.queue, 0, NULL, NULL,
                                             &x, NULL, is_data ? x : FLOATS(0)));
        assert_floats(x, 10, 0, 10, 0, -2, 2, -2, 2, -2, 0, -2, 0, -2, -2, -2, -2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_buffer_serves_both_sides),
        cmocka_unit_test(a_sub_buffer_is_its_parent),
        cmocka_unit_test(a_step_of_0_repeats_the_input),
        cmocka_unit_test(a_long_batch_repeats_its_input),
        cmocka_unit_test(a_batch_that_goes_nowhere_is_one_transform),
        cmocka_unit_test(a_location_of_0_is_out_of_place),
        cmocka_unit_test(an_axis_of_1_does_not_count_in_transposing),
        cmocka_unit_test(an_unfit_temporary_buffer_is_passed_over),
    };
    return cmocka_run_group_tests(tests, open_device, close_plans);
}
