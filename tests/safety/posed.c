/* Real runs on posed devices. `clave bench` verifies small_device.txt on the small one besides. */
#include "safety/layer/layer.h"
#include "safety/trial.h"

#include <stdlib.h>
#include <string.h>

static int sources_with_ptx;

static void count_ptx(const char *source) {
    sources_with_ptx += has_inline_ptx(source);
}

static clave_device_info pose_as(const char *name) {
    clave_teardown();
    take_pose(name);
    clave_device_info info;
    assert_ok(clave_describe_device(device.id, &info));
    return info;
}

/* Otherwise small_device.txt would prove nothing. */
static void the_small_device_enforces_its_limits(void **state) {
    (void)state;
    assert_int_equal(pose_as("small").local_bytes, 16 << 10);
    const char *source =
        "kernel void greedy(int at) { volatile local int big[5000]; big[at] = 0; }";
    cl_program program = clCreateProgramWithSource(device.context, 1, &source, NULL, NULL);
    assert_int_equal(clBuildProgram(program, 0, NULL, "", NULL, NULL), CL_SUCCESS);
    cl_kernel kernel = clCreateKernel(program, "greedy", NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_int), &(cl_int){0});
    for (size_t items = 64; items <= 65; items++)
        assert_int_equal(
            clEnqueueNDRangeKernel(device.queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL),
            items == 64 ? CL_OUT_OF_RESOURCES : CL_INVALID_WORK_GROUP_SIZE);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
}

static void double_is_refused_without_fp64(void **state) {
    (void)state;
    assert_false(pose_as("small").fp64);
    cl_mem buffer = upload((double[]){1}, sizeof(double));
    clave_view x = clave_vector(CLAVE_DOUBLE, buffer, 0, 1, 1);
    assert_int_equal(clave_scal(&device.call, (clave_scalar){2, 0}, x), CLAVE_UNSUPPORTED);
    assert_non_null(strstr(clave_last_error(), "double precision"));
    clave_fft_plan *plan = NULL;
    clave_fft_problem problem = {.precision = CLAVE_COMPLEX_DOUBLE, .lengths = {8}};
    assert_int_equal(clave_fft_create(device.queue, &problem, &plan), CLAVE_UNSUPPORTED);
    clReleaseMemObject(buffer);
}

static void refused_nvidia_kernels_give_way_to_portable_ones(void **state) {
    (void)state;
    assert_string_equal(pose_as("90").kernels, "nvidia");
    this_pose()->see_source = count_ptx;
    assert_trial(&trials[GEMM_TRIAL], device.context, device.queue);
    int refused = sources_with_ptx;
    assert_true(refused > 0);
    assert_trial(&trials[GEMM_TRIAL], device.context, device.queue);
    assert_int_equal(sources_with_ptx, refused); /* a refusal is remembered */
}

int main(void) {
    unsetenv("CLAVE_KERNELS");
    setenv("CLAVE_CACHE", "off", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_small_device_enforces_its_limits),
        cmocka_unit_test(double_is_refused_without_fp64),
        cmocka_unit_test(refused_nvidia_kernels_give_way_to_portable_ones),
    };
    return cmocka_run_group_tests(tests, open_trials, close_trials);
}
