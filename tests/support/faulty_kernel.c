/* faulty_kernel NAME runs one of these kernels, which Oclgrind must object to. */
#include "support/device.h"

static const char *source =
    "kernel void misaligned(global int *x) { x[0] = *(global int *)((global char *)x + 5); }"
    "kernel void past_buffer(global int *x) { x[16] = 0; }"
    "kernel void past_array(global int *x) {"
    "    local struct { int a[2], b[2]; } s;"
    "    s.a[2 + get_global_id(0)] = 1;"
    "    x[0] = s.b[0];"
    "}";
static const char *name;

static void the_kernel_runs(void **state) {
    (void)state;
    cl_program program = clCreateProgramWithSource(device.context, 1, &source, NULL, NULL);
    assert_int_equal(clBuildProgram(program, 0, NULL, "", NULL, NULL), CL_SUCCESS);
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    cl_mem buffer = clCreateBuffer(device.context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
    clEnqueueNDRangeKernel(device.queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL);
    assert_int_equal(clFinish(device.queue), CL_SUCCESS);
}

int main(int argc, char **argv) {
    name = argv[argc - 1];
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_kernel_runs)};
    return cmocka_run_group_tests(tests, open_device, close_device);
}
