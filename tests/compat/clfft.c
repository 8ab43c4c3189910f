/* clFFT's own conventions: defaults, settings, status codes, layouts, copies and callbacks. */
#include "compat/plans.h"

#include <math.h>
#include <pthread.h>

static void a_new_plan_has_clfft_defaults(void **state) {
    (void)state;
    clfftPlanHandle plan = new_plan(CLFFT_2D, 4, 2);
    size_t strides[3], in, out, batch;
    clfftLayout layouts[2];
    clfftResultLocation location;
    clfftPrecision precision;
    float scale;
    assert_success(clfftGetPlanOutStride(plan, CLFFT_2D, strides));
    assert_success(clfftGetPlanDistance(plan, &in, &out));
    assert_success(clfftGetPlanBatchSize(plan, &batch));
    assert_true(strides[0] == 1 && strides[1] == 4 && in == 8 && out == 8 && batch == 1);
    assert_success(clfftGetLayout(plan, &layouts[0], &layouts[1]));
    assert_true(layouts[0] == CLFFT_COMPLEX_INTERLEAVED && layouts[1] == layouts[0]);
    assert_success(clfftGetResultLocation(plan, &location));
    assert_success(clfftGetPlanPrecision(plan, &precision));
    assert_true(location == CLFFT_INPLACE && precision == CLFFT_SINGLE);
    assert_int_equal(clfftGetPlanLength(plan, CLFFT_3D, strides), CLFFT_INVALID_ARG_INDEX);

    assert_success(clfftSetPlanLength(plan, CLFFT_1D, (size_t[]){64}));
    assert_success(clfftGetPlanScale(plan, CLFFT_BACKWARD, &scale));
    assert_true(scale == 0.125F);
    clfftDim dim;
    cl_uint rank;
    assert_success(clfftGetPlanDim(plan, &dim, &rank));
    assert_true(dim == CLFFT_1D && rank == 1);
}

static void refusals_have_clfft_codes(void **state) {
    (void)state;
    clfftPlanHandle plan = new_plan(CLFFT_1D, 4, 0);
    size_t bytes;
    assert_int_equal(clfftSetPlanLength(plan, CLFFT_1D, (size_t[]){0}), CLFFT_INVALID_ARG_VALUE);
    assert_int_equal(clfftSetPlanInStride(plan, CLFFT_1D, NULL), CLFFT_INVALID_HOST_PTR);
    assert_int_equal(clfftSetPlanDim(plan, ENDDIMENSION), CLFFT_NOTIMPLEMENTED);
    assert_int_equal(clfftSetPlanPrecision(plan, CLFFT_SINGLE_FAST), CLFFT_NOTIMPLEMENTED);
    assert_int_equal(clfftSetLayout(plan, CLFFT_REAL, CLFFT_COMPLEX_PLANAR), CLFFT_NOTIMPLEMENTED);
    assert_int_equal(clfftSetLayout(plan, ENDLAYOUT, CLFFT_REAL), CLFFT_INVALID_ARG_VALUE);
    assert_int_equal(clfftGetTmpBufSize(plan, &bytes), CLFFT_INVALID_OPERATION);
    assert_int_equal(transform(plan, CLFFT_FORWARD, NULL, NULL), CLFFT_INVALID_MEM_OBJECT);
    assert_int_equal(transform(plan, CLFFT_FORWARD, (cl_mem[]){FLOATS(0)}, NULL),
                     CLFFT_INVALID_BUFFER_SIZE);
    assert_success(clfftGetTmpBufSize(plan, &bytes));

    assert_success(clfftSetPlanTransposeResult(plan, CLFFT_TRANSPOSED));
    assert_int_equal(bake(plan), CLFFT_TRANSPOSED_NOTIMPLEMENTED);
    assert_success(clfftSetPlanTransposeResult(plan, CLFFT_NOTRANSPOSE));
    assert_success(clfftSetPlanOutStride(plan, CLFFT_1D, (size_t[]){2}));
    assert_int_equal(bake(plan), CLFFT_INVALID_PLAN);

    clfftPlanHandle stale = plan;
    assert_success(clfftDestroyPlan(&plan));
    assert_int_equal(plan, 0);
    assert_int_equal(bake(stale), CLFFT_INVALID_PLAN);
    assert_int_equal(clfftDestroyPlan(&stale), CLFFT_INVALID_PLAN);
}

static void the_way_back_is_scaled_and_a_copy_is_its_own(void **state) {
    (void)state;
    clfftPlanHandle plan = new_plan(CLFFT_1D, 4, 0), copy;
    cl_mem x = FLOATS(1, 0, 2, 0, 3, 0, 4, 0);
    assert_success(transform(plan, CLFFT_FORWARD, &x, NULL));
    assert_floats(x, 10, 0, -2, 2, -2, 0, -2, -2);
    assert_success(clfftCopyPlan(&copy, device.context, plan));
    assert_success(clfftSetPlanScale(plan, CLFFT_BACKWARD, 0));
    assert_success(transform(copy, CLFFT_BACKWARD, &x, NULL));
    assert_floats(x, 1, 0, 2, 0, 3, 0, 4, 0);
    assert_success(transform(plan, CLFFT_BACKWARD, &x, NULL));
    assert_floats(x, 0, 0, 0, 0, 0, 0, 0, 0);
}

static void a_planar_length_of_17_works(void **state) {
    (void)state;
    float impulse[17] = {0, 1}, zeros[17] = {0}, cosines[17], sines[17];
    for (int i = 0; i < 17; i++) {
        cosines[i] = (float)cos(-2 * M_PI * i / 17);
        sines[i] = (float)sin(-2 * M_PI * i / 17);
    }
    clfftPlanHandle plan = new_plan(CLFFT_1D, 17, 0);
    assert_success(clfftSetLayout(plan, CLFFT_COMPLEX_PLANAR, CLFFT_COMPLEX_PLANAR));
    cl_mem x[] = {buffer_of(impulse, sizeof impulse), buffer_of(zeros, sizeof zeros)};
    assert_success(transform(plan, CLFFT_FORWARD, x, NULL));
    check_floats(x[0], cosines, sizeof cosines);
    check_floats(x[1], sines, sizeof sines);
}

static void a_real_transform_in_place_needs_padded_rows(void **state) {
    (void)state;
    clfftPlanHandle plan = new_plan(CLFFT_2D, 4, 2);
    cl_mem x = FLOATS(1, 2, 3, 4, 0, 0, 5, 6, 7, 8, 0, 0);
    assert_success(clfftSetLayout(plan, CLFFT_REAL, CLFFT_HERMITIAN_INTERLEAVED));
    assert_success(clfftSetPlanOutStride(plan, CLFFT_2D, (size_t[]){1, 2}));
    assert_int_equal(bake(plan), CLFFT_INVALID_PLAN);
    assert_success(clfftSetPlanInStride(plan, CLFFT_2D, (size_t[]){1, 6}));
    assert_success(clfftSetPlanOutStride(plan, CLFFT_2D, (size_t[]){1, 3}));
    assert_success(transform(plan, CLFFT_BACKWARD, &x, NULL)); /* the layouts set the direction */
    assert_floats(x, 36, 0, -4, 4, -4, 0, -16, 0, 0, 0, 0, 0);
}

static void a_transposed_result_is_packed(void **state) {
    (void)state;
    clfftPlanHandle plan = new_plan(CLFFT_2D, 4, 2);
    cl_mem x = FLOATS(1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0, 7, 0, 8, 0);
    assert_success(clfftSetPlanTransposeResult(plan, CLFFT_TRANSPOSED));
    assert_success(transform(plan, CLFFT_FORWARD, &x, NULL));
    assert_floats(x, 36, 0, -16, 0, -4, 4, 0, 0, -4, 0, 0, 0, -4, -4, 0, 0);
}

static void callbacks_get_user_data_and_local_memory(void **state) {
    (void)state;
    const char *load = "float weigh(global void *x, uint i, global void *w) {\n"
                       "    return ((global float *)x)[i] * ((global float *)w)[i];\n"
                       "}";
    const char *store = "void swap(global void *y, uint i, global void *unused, float2 value,\n"
                        "          local void *memory) {\n"
                        "    ((local float2 *)memory)[i] = value.yx;\n"
                        "    ((global float2 *)y)[i] = ((local float2 *)memory)[i];\n"
                        "}";
    clfftPlanHandle plan = new_plan(CLFFT_1D, 4, 0);
    cl_mem x = FLOATS(1, 1, 1, 1), y = FLOATS(0, 0, 0, 0, 0, 0);
    assert_success(clfftSetLayout(plan, CLFFT_REAL, CLFFT_HERMITIAN_INTERLEAVED));
    assert_success(clfftSetResultLocation(plan, CLFFT_OUTOFPLACE));
    assert_success(clfftSetPlanCallback(plan, "weigh", load, 0, PRECALLBACK, &x, 1));
    assert_success(clfftSetPlanCallback(plan, "swap", store, 24, POSTCALLBACK, NULL, 0));
    assert_success(bake(plan));

    size_t bytes;
    cl_mem weights = FLOATS(1, 2, 3, 4);
    assert_success(clfftSetPlanCallback(plan, "weigh", load, 0, PRECALLBACK, &weights, 1));
    assert_success(clfftGetTmpBufSize(plan, &bytes)); /* still baked */
    assert_success(transform(plan, CLFFT_FORWARD, &x, &y));
    assert_floats(y, 0, 10, 2, -2, 0, -2);

    assert_success(clfftSetPlanCallback(plan, "weigh", "nonsense", 0, PRECALLBACK, NULL, 0));
    assert_int_equal(bake(plan), CLFFT_BUILD_PROGRAM_FAILURE);
}

static void *make_bake_and_destroy(void *result) {
    clfftPlanHandle plan = 0;
    *(bool *)result =
        clfftCreateDefaultPlan(&plan, device.context, CLFFT_1D, (size_t[]){8}) == CLFFT_SUCCESS &&
        bake(plan) == CLFFT_SUCCESS && clfftDestroyPlan(&plan) == CLFFT_SUCCESS;
    return NULL;
}

static void five_threads_bake_equal_plans(void **state) {
    (void)state;
    pthread_t threads[5];
    bool baked[5];
    for (int i = 0; i < 5; i++)
        assert_success(pthread_create(&threads[i], NULL, make_bake_and_destroy, &baked[i]));
    for (int i = 0; i < 5; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 5; i++)
        assert_true(baked[i]);
}

static void teardown_destroys_every_plan(void **state) {
    (void)state;
    clfftPlanHandle plan = new_plan(CLFFT_1D, 4, 0);
    assert_success(clfftTeardown());
    assert_int_equal(bake(plan), CLFFT_INVALID_PLAN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_plan_has_clfft_defaults),
        cmocka_unit_test(refusals_have_clfft_codes),
        cmocka_unit_test(the_way_back_is_scaled_and_a_copy_is_its_own),
        cmocka_unit_test(a_planar_length_of_17_works),
        cmocka_unit_test(a_real_transform_in_place_needs_padded_rows),
        cmocka_unit_test(a_transposed_result_is_packed),
        cmocka_unit_test(callbacks_get_user_data_and_local_memory),
        cmocka_unit_test(five_threads_bake_equal_plans),
        cmocka_unit_test(teardown_destroys_every_plan),
    };
    return cmocka_run_group_tests(tests, open_device, close_buffers);
}
