/* Wait lists and events in the drop-ins, on an out-of-order queue, where nothing else gives order.
 * Each call waits for two gates, and its data arrives only just before the second one opens. */
#include "compat/plans.h"

#include <clBLAS.h>
#include <clblast_c.h>
#include <time.h>

typedef struct {
    cl_command_queue queues[2];
    cl_uint wait_count;
    const cl_event *wait_list;
    cl_mem x; /* holds `data` */
} setting;

/* Enqueues the call under test, and gives the event that must cover it. */
typedef int gated_call(setting *s, cl_event *done);

enum { SIZE = 8 };
static const float data[SIZE] = {RAMP}, nine = 9;

#define WAITS s->wait_count, s->wait_list
#define ON_QUEUE 1, s->queues, WAITS, done

static cl_command_queue unordered_queue(void) {
    cl_command_queue queue = clCreateCommandQueue(device.context, device.id,
                                                  CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    assert_non_null(queue);
    return queue;
}

static void write_data(cl_mem x) {
    assert_success(
        clEnqueueWriteBuffer(device.queue, x, CL_TRUE, 0, sizeof data, data, 0, NULL, NULL));
}

static void await(cl_event event) {
    assert_success(clWaitForEvents(1, &event));
    assert_success(clReleaseEvent(event));
}

/* The pause gives a call that does not wait the time to show it. One that waits passes anyway. */
static bool ends_early(const setting *s, cl_event done) {
    cl_int status;
    clFlush(s->queues[0]);
    clFlush(s->queues[1]);
    nanosleep(&(struct timespec){.tv_nsec = 30000000}, NULL);
    assert_success(
        clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    return status == CL_COMPLETE;
}

static void check_gated(gated_call *call, const float *expected, size_t bytes) {
    setting s = {{unordered_queue(), unordered_queue()}, .x = buffer_of(data, sizeof data)};
    cl_event done = NULL;
    assert_success(call(&s, &done)); /* so that the kernels are built */
    await(done);
    for (int last = 0; last < 2; last++) {
        cl_event gates[] = {clCreateUserEvent(device.context, NULL),
                            clCreateUserEvent(device.context, NULL)};
        s.wait_count = 2;
        s.wait_list = gates;
        s.x = FLOATS(7, 7, 7, 7, 7, 7, 7, 7);
        assert_success(call(&s, &done));
        clSetUserEventStatus(gates[!last], CL_COMPLETE);
        bool early = ends_early(&s, done);
        write_data(s.x);
        clSetUserEventStatus(gates[last], CL_COMPLETE);
        await(done);
        assert_false(early);
        check_floats(s.x, expected, bytes);
        clReleaseEvent(gates[0]);
        clReleaseEvent(gates[1]);
    }
    clReleaseCommandQueue(s.queues[0]);
    clReleaseCommandQueue(s.queues[1]);
}

#define assert_gated(call, ...) check_gated(call, LIST(__VA_ARGS__))

static int scale(setting *s, cl_event *done) {
    return clblasSscal(SIZE, 2, s->x, 0, 1, ON_QUEUE);
}

static int scale_nothing(setting *s, cl_event *done) {
    return clblasSscal(0, 2, s->x, 0, 1, ON_QUEUE);
}

/* The position, 7, is a denormal as a float. */
static int search(setting *s, cl_event *done) {
    return clblasiSamax(SIZE, s->x, 0, s->x, 0, 1, NULL, ON_QUEUE);
}

/* Both factors are copied first. */
static int square(setting *s, cl_event *done) {
    return clblasSgemm(clblasColumnMajor, clblasNoTrans, clblasNoTrans, 2, 2, 2, 1, s->x, 2, 2,
                       s->x, 2, 2, 0, s->x, 2, 2, ON_QUEUE);
}

static int repeat_a_column(setting *s, cl_event *done) {
    return clblasSgemv(clblasColumnMajor, clblasNoTrans, 2, 2, 1, s->x, 0, 0, s->x, 4, 2, 0, s->x,
                       2, 1, ON_QUEUE);
}

static void clblas_routines_wait(void **state) {
    (void)state;
    assert_gated(scale, 2, 0, 4, 0, 6, 0, 8, 0);
    assert_gated(scale_nothing, RAMP);
    assert_gated(search, 0, 0, 2, 0, 3, 0, 4, 0);
    assert_gated(square, 1, 0, 4, 0, 6, 0, 4, 0);
    assert_gated(repeat_a_column, 1, 0, 7, 0, 3, 0, 4, 0);
}

static int second_event(setting *s, cl_event *done) {
    cl_event events[2] = {0};
    int status = clblasSscal(SIZE, 2, s->x, 0, 1, 2, s->queues, WAITS, events);
    *done = events[1];
    return status ? status : clReleaseEvent(events[0]);
}

/* Without events, what follows on the second queue must still follow the work. */
static int second_queue(setting *s, cl_event *done) {
    int status = clblasSscal(SIZE, 2, s->x, 0, 1, 2, s->queues, WAITS, NULL);
    return status ? status : clblasSscal(1, 5, s->x, 0, 1, 1, &s->queues[1], 0, NULL, done);
}

static void every_queue_waits_for_the_work(void **state) {
    (void)state;
    assert_gated(second_event, 2, 0, 4, 0, 6, 0, 8, 0);
    assert_gated(second_queue, 10, 0, 4, 0, 6, 0, 8, 0);
}

#define MOVED s->queues[0], WAITS, done

static int fill_run(setting *s, cl_event *done) {
    return clblasFillVectorAsync(2, sizeof nine, s->x, 1, &nine, MOVED);
}

static int fill_with_gaps(setting *s, cl_event *done) {
    return clblasFillMatrixAsync(clblasColumnMajor, sizeof nine, s->x, 0, 4, 2, 2, &nine, MOVED);
}

static int fill_nothing(setting *s, cl_event *done) {
    return clblasFillVectorAsync(0, sizeof nine, s->x, 0, &nine, MOVED);
}

static int write_one(setting *s, cl_event *done) {
    return clblasWriteVectorAsync(1, sizeof nine, &nine, 0, s->x, 1, MOVED);
}

static int copy_one(setting *s, cl_event *done) {
    return clblasCopyVectorAsync(1, sizeof nine, s->x, 6, s->x, 1, MOVED);
}

static float read_value;

static int read_one(setting *s, cl_event *done) {
    return clblasReadVectorAsync(1, sizeof nine, s->x, 6, &read_value, 0, MOVED);
}

static void clblas_transfers_wait(void **state) {
    (void)state;
    assert_gated(fill_run, 1, 9, 9, 0, 3, 0, 4, 0);
    assert_gated(fill_with_gaps, 9, 9, 2, 0, 9, 9, 4, 0);
    assert_gated(fill_nothing, RAMP);
    assert_gated(write_one, 1, 9, 2, 0, 3, 0, 4, 0);
    assert_gated(copy_one, 1, 4, 2, 0, 3, 0, 4, 0);
    assert_gated(read_one, RAMP);
    assert_true(read_value == 4);
}

/* CLBlast has no wait lists: a barrier holds its queue. */
static int clblast_transpose(setting *s, cl_event *done) {
    assert_success(clEnqueueBarrierWithWaitList(s->queues[0], WAITS, NULL));
    return CLBlastSomatcopy(CLBlastLayoutColMajor, CLBlastTransposeYes, 2, 4, 1, s->x, 0, 2, s->x,
                            0, 4, s->queues, done);
}

static void clblast_gives_the_last_event(void **state) {
    (void)state;
    assert_gated(clblast_transpose, 1, 2, 3, 4, 0, 0, 0, 0);
}

static clfftPlanHandle plan;

static int fft_on_itself(setting *s, cl_event *done) {
    return clfftEnqueueTransform(plan, CLFFT_FORWARD, ON_QUEUE, &s->x, &s->x, NULL);
}

static int fft_to_planes(setting *s, cl_event *done) {
    return clfftEnqueueTransform(plan, CLFFT_FORWARD, ON_QUEUE, &s->x,
                                 (cl_mem[]){s->x, FLOATS(RAMP)}, NULL);
}

static void clfft_waits(void **state) {
    (void)state;
    plan = new_plan(CLFFT_1D, 4, 0);
    assert_gated(fft_on_itself, RAMP_SPECTRUM);
    out_of_place(plan);
    assert_gated(fft_on_itself, RAMP_SPECTRUM);
    assert_success(clfftSetLayout(plan, CLFFT_COMPLEX_INTERLEAVED, CLFFT_COMPLEX_PLANAR));
    assert_gated(fft_to_planes, 10, -2, -2, -2);
    plan = new_plan(CLFFT_2D, 2, 2);
    assert_gated(fft_on_itself, 10, 0, -2, 0, -4, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clblas_routines_wait),  cmocka_unit_test(every_queue_waits_for_the_work),
        cmocka_unit_test(clblas_transfers_wait), cmocka_unit_test(clblast_gives_the_last_event),
        cmocka_unit_test(clfft_waits),
    };
    return clblasSetup() || cmocka_run_group_tests(tests, open_device, close_plans);
}
