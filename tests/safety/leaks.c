/* A long-running program makes contexts without end. Memory must stay flat whether or not it calls
 * clave_teardown, and after teardown every reference count must be back. */
#include "safety/folder.h"
#include "safety/layer/layer.h"
#include "safety/trial.h"

#include <malloc.h>
#include <unistd.h>

/* Rounds take the trials, and both kinds of queue, in turn. Most are dry, which changes nothing of
 * what Clave holds; loading real kernels takes much longer. */
enum {
    CYCLE = 2 * TRIAL_COUNT,
    SETTLING_ROUNDS = 3 * CYCLE,
    REAL_ROUNDS = 4 * CYCLE,
    DRY_ROUNDS = 1000
};

/* Clave's own memory is counted exactly. The whole heap gets an allowance, because PoCL keeps about
 * 2 KB for each program that it has loaded; the smallest workspace would be 64 KB. */
enum { DRIVER_BYTES_A_PROGRAM = 8 << 10 };

static void round_in_new_context(int round, bool teardown) {
    const trial *t = &trials[round % TRIAL_COUNT];
    bool in_order = round % CYCLE < TRIAL_COUNT;
    cl_context context = clCreateContext(NULL, 1, &device.id, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(
        context, device.id, in_order ? 0 : CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    cl_mem buffer = this_pose()->dry ? clCreateBuffer(context, CL_MEM_READ_WRITE,
                                                      t->count * sizeof(float), NULL, NULL)
                                     : trial_buffer(t, context);
    this_watch()->on = true;
    clave_status status = t->enqueue(&(clave_call){.queue = queue}, buffer);
    if (teardown)
        clave_teardown();
    this_watch()->on = false;
    assert_ok(status);
    clFinish(queue);
    assert_true(this_pose()->dry || trial_is_right(t, queue, buffer, NULL));
    clReleaseMemObject(buffer);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}

/* PoCL's threads free a command's memory only after they have reported its end. */
static int64_t heap_bytes(void) {
    usleep(20000);
    struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd);
}

static void assert_memory_stays_flat(bool teardown, bool dry) {
    int rounds = dry ? DRY_ROUNDS : REAL_ROUNDS;
    this_pose()->dry = dry;
    for (int round = 0; round < SETTLING_ROUNDS; round++)
        round_in_new_context(round, teardown);
    *this_watch() = (watch){0};
    int64_t before = heap_bytes();
    for (int round = 0; round < rounds; round++)
        round_in_new_context(round, teardown);
    int64_t growth = heap_bytes() - before, allowed = this_watch()->builds * DRIVER_BYTES_A_PROGRAM;
    for (int look = 0; look < 100 && growth >= allowed; look++)
        growth = heap_bytes() - before;
    clave_teardown();
    this_pose()->dry = false;
    assert_true(this_watch()->launches >= rounds);
    assert_int_equal(this_watch()->blocks, 0);
    assert_int_equal(this_watch()->references, 0);
    assert_true(growth < allowed);
}

static void memory_stays_flat_with_teardown(void **state) {
    (void)state;
    assert_memory_stays_flat(true, true);
}

static void memory_stays_flat_without_teardown(void **state) {
    (void)state;
    assert_memory_stays_flat(false, true);
}

static void memory_stays_flat_with_real_kernels(void **state) {
    (void)state;
    assert_memory_stays_flat(true, false);
    assert_memory_stays_flat(false, false);
}

static cl_uint references_to_device_objects(void) {
    cl_uint context = 0;
    cl_uint queue = 0;
    clGetContextInfo(device.context, CL_CONTEXT_REFERENCE_COUNT, sizeof context, &context, NULL);
    clGetCommandQueueInfo(device.queue, CL_QUEUE_REFERENCE_COUNT, sizeof queue, &queue, NULL);
    return context + queue;
}

static void teardown_gives_every_reference_back(void **state) {
    (void)state;
    cl_uint before = references_to_device_objects();
    for (const trial *t = trials; t < trials + TRIAL_COUNT; t++)
        assert_trial(t, device.context, device.queue);
    clFinish(device.queue);
    assert_true(references_to_device_objects() > before);
    clave_teardown();
    /* The driver's threads let go of a finished command a moment after they report it. */
    for (int wait = 0; wait < 1000 && references_to_device_objects() != before; wait++)
        usleep(10000);
    assert_int_equal(references_to_device_objects(), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(teardown_gives_every_reference_back),
        IN_CACHE_FOLDER(memory_stays_flat_with_real_kernels),
        cmocka_unit_test(memory_stays_flat_with_teardown),
        cmocka_unit_test(memory_stays_flat_without_teardown),
    };
    return cmocka_run_group_tests(tests, open_trials, close_trials);
}
