/* Eight threads mix BLAS and FFT calls on shared and private queues, in order and out of order, in
 * two contexts, of which one has two devices where the platform does. */
#include "safety/trial.h"
#include "support/random.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 8, ROUNDS = 40, PLACES = 3 };

/* A device in a context, and what all threads share there. */
typedef struct {
    cl_context context;
    cl_device_id id;
    cl_command_queue queues[2]; /* in order, out of order */
    clave_fft_plan *plan;
} place;

typedef struct {
    uint64_t seed;
    bool tears_down;
    int wrong;
} worker;

static place places[PLACES];
static pthread_barrier_t start;

static cl_command_queue make_queue(const place *at, int64_t out_of_order) {
    return clCreateCommandQueue(at->context, at->id,
                                out_of_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0, NULL);
}

/* Only events order the upload, the call and the download. */
static bool run_trial(const trial *t, const place *at, cl_command_queue queue, bool shared_plan) {
    size_t bytes = t->count * sizeof(float);
    cl_mem buffer = clCreateBuffer(at->context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    cl_event uploaded = NULL;
    cl_event done = NULL;
    clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, bytes, t->input, 0, NULL, &uploaded);
    clave_call call = {.queue = queue, .wait_count = 1, .wait_list = &uploaded, .event = &done};
    clave_status status = shared_plan ? clave_fft_run(&call, at->plan, CLAVE_FORWARD,
                                                      &(clave_fft_buffers){.input.buffer = buffer})
                                      : t->enqueue(&call, buffer);
    bool right = status == CLAVE_OK && trial_is_right(t, queue, buffer, done);
    if (!right)
        print_error("%s: %s\n", t->name, status == CLAVE_OK ? "wrong result" : clave_last_error());
    if (done)
        clReleaseEvent(done);
    clReleaseEvent(uploaded);
    clReleaseMemObject(buffer);
    return right;
}

static void *work(void *argument) {
    worker *self = argument;
    pthread_barrier_wait(&start);
    for (int round = 0; round < ROUNDS; round++) {
        const place *at = &places[random_between(&self->seed, 0, PLACES - 1)];
        int64_t kind = random_between(&self->seed, 0, 3);
        int64_t which = random_between(&self->seed, 0, TRIAL_COUNT);
        bool shared_plan = which == TRIAL_COUNT;
        cl_command_queue queue = kind < 2 ? at->queues[kind] : make_queue(at, kind % 2);
        self->wrong += !run_trial(&trials[shared_plan ? FFT_TRIAL : which], at, queue, shared_plan);
        if (kind >= 2)
            clReleaseCommandQueue(queue);
        if (self->tears_down && round == ROUNDS / 2)
            clave_teardown();
    }
    return NULL;
}

static void open_places(void) {
    cl_platform_id platform = NULL;
    cl_device_id ids[2] = {0};
    cl_uint count = 0;
    clGetDeviceInfo(device.id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    assert_int_equal(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, ids, &count), CL_SUCCESS);
    count = count < 2 ? 1 : 2;
    char name[128] = "";
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
    assert_true(count == 2 || strcmp(name, "Portable Computing Language") != 0);
    cl_context second = clCreateContext(NULL, count, ids, NULL, NULL, NULL);
    assert_non_null(second);
    places[0] = (place){.context = device.context, .id = device.id};
    places[1] = (place){.context = second, .id = ids[0]};
    places[2] = (place){.context = second, .id = ids[count - 1]};
    for (place *at = places; at < places + PLACES; at++) {
        for (int kind = 0; kind < 2; kind++)
            assert_non_null(at->queues[kind] = make_queue(at, kind));
        assert_ok(clave_fft_create(at->queues[0], &trial_fft_problem, &at->plan));
    }
}

static void close_places(void) {
    for (place *at = places; at < places + PLACES; at++) {
        clave_fft_destroy(at->plan);
        for (int kind = 0; kind < 2; kind++)
            clReleaseCommandQueue(at->queues[kind]);
    }
    clReleaseContext(places[1].context);
}

static void eight_threads_get_right_results(void **state) {
    (void)state;
    open_places();
    pthread_t threads[THREADS];
    worker workers[THREADS];
    pthread_barrier_init(&start, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (worker){.seed = (uint64_t)i, .tears_down = i == 0};
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    int wrong = 0;
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        wrong += workers[i].wrong;
    }
    pthread_barrier_destroy(&start);
    close_places();
    assert_int_equal(wrong, 0);
}

int main(void) {
    setenv("POCL_DEVICES", "pthread pthread", 1);
    const struct CMUnitTest tests[] = {cmocka_unit_test(eight_threads_get_right_results)};
    return cmocka_run_group_tests(tests, open_trials, close_trials);
}
