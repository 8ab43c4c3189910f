/* A call waits for all of its wait list and for nothing else, and its events bracket its kernels.
 * The pose is dry, so a call that is free to run is done at once; `load` checks results under
 * events. */
#include "safety/layer/layer.h"
#include "safety/trial.h"

#include <unistd.h>

enum { GRACE_MICROSECONDS = 10000, PATIENCE = 500 /* times that */ };

static cl_command_queue queues[2]; /* in order, out of order */
static cl_mem buffer;

static clave_status enqueue_nothing(const clave_call *call, cl_mem data) {
    return clave_scal(call, (clave_scalar){2, 0}, clave_vector(CLAVE_SINGLE, data, 0, 0, 1));
}

/* The trials, and then a call without a kernel. */
static cl_event start(int which, clave_call call) {
    cl_event done = NULL;
    call.event = &done;
    assert_ok((which < TRIAL_COUNT ? trials[which].enqueue : enqueue_nothing)(&call, buffer));
    clFlush(call.queue);
    return done;
}

static cl_event new_gate(void) {
    return clCreateUserEvent(device.context, NULL);
}

static void open_gate(cl_event gate) {
    clSetUserEventStatus(gate, CL_COMPLETE);
    clReleaseEvent(gate);
}

static bool completes(cl_event event, int turns) {
    cl_int state = CL_QUEUED;
    for (int wait = 0; state > CL_COMPLETE && wait < 10 * turns; wait++) {
        usleep(GRACE_MICROSECONDS / 10);
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    }
    return state == CL_COMPLETE;
}

static void finish(cl_event event) {
    assert_true(completes(event, PATIENCE));
    clReleaseEvent(event);
}

static void each_event_of_the_wait_list_holds_the_call(void **state) {
    (void)state;
    for (int turn = 0; turn < 4 * (TRIAL_COUNT + 1); turn++) {
        int last = turn / 2 % 2;
        cl_event gates[] = {new_gate(), new_gate()};
        cl_event first = NULL;
        this_watch()->launches = 0;
        cl_event done =
            start(turn / 4, (clave_call){queues[turn % 2], 2, gates, .first_event = &first});
        open_gate(gates[!last]);
        bool early = completes(first, 1) || completes(done, 1);
        open_gate(gates[last]);
        assert_false(early);
        assert_int_equal(first != done, this_watch()->launches > 1);
        finish(first);
        finish(done);
    }
}

static void a_call_does_not_wait_for_an_unrelated_one(void **state) {
    (void)state;
    for (int which = 0; which <= TRIAL_COUNT; which++) {
        cl_event gate = new_gate();
        cl_event held = start(which % TRIAL_COUNT, (clave_call){queues[1], 1, &gate, .math = 0});
        cl_event done = start(which, (clave_call){.queue = queues[1]});
        bool independent = completes(done, PATIENCE);
        open_gate(gate);
        assert_true(independent);
        finish(held);
        finish(done);
    }
}

static long buffers_made_by(int which, clave_call call, cl_event *done) {
    long before = memory_used().made;
    *done = start(which, call);
    return memory_used().made - before;
}

/* `anyway` counts the buffers that a call makes beside its workspace. */
static void busy_workspace_goes_only_to_a_call_that_follows_it(void **state) {
    (void)state;
    for (int which = TRSM_TRIAL; which <= DOT_TRIAL; which++) {
        clave_teardown();
        this_pose()->free_bytes = SIZE_MAX / 2;
        cl_event events[4], gate = new_gate();
        finish(start(which, (clave_call){.queue = queues[1]}));
        long anyway =
            buffers_made_by(which, (clave_call){queues[1], 1, &gate, .math = 0}, &events[0]);
        cl_event waits[] = {gate, events[0]};
        long following =
            buffers_made_by(which, (clave_call){queues[1], 2, waits, .math = 0}, &events[1]);
        long beside =
            buffers_made_by(which, (clave_call){queues[1], 1, waits, .math = 0}, &events[2]);
        long elsewhere = buffers_made_by(which, (clave_call){.queue = queues[0]}, &events[3]);
        open_gate(gate);
        for (int i = 0; i < 4; i++)
            finish(events[i]);
        assert_int_equal(following, anyway);
        assert_true(beside > anyway);
        assert_int_equal(beside, elsewhere); /* so a call reuses its own, as it does in order */
    }
}

static void without_room_a_call_queues_for_busy_workspace(void **state) {
    (void)state;
    for (int last = 0; last < 2; last++) {
        clave_teardown();
        this_pose()->free_bytes = 100 << 10; /* for one of the smallest */
        cl_event gates[] = {new_gate(), new_gate()};
        cl_event first = NULL;
        cl_event held = start(DOT_TRIAL, (clave_call){queues[1], 1, &gates[0], .math = 0});
        cl_event done =
            start(DOT_TRIAL, (clave_call){queues[1], 1, &gates[1], .first_event = &first});
        open_gate(gates[!last]);
        bool early = completes(first, 1);
        open_gate(gates[last]);
        assert_false(early);
        finish(held);
        finish(first);
        finish(done);
    }
}

static int open_queues(void **state) {
    if (open_trials(state) != 0)
        return -1;
    queues[0] = device.queue;
    queues[1] = clCreateCommandQueue(device.context, device.id,
                                     CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    buffer = trial_buffer(&trials[TRSM_TRIAL], device.context); /* the largest */
    this_pose()->dry = true;
    return queues[1] ? 0 : -1;
}

static int close_queues(void **state) {
    clReleaseMemObject(buffer);
    clReleaseCommandQueue(queues[1]);
    return close_trials(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_event_of_the_wait_list_holds_the_call),
        cmocka_unit_test(a_call_does_not_wait_for_an_unrelated_one),
        cmocka_unit_test(busy_workspace_goes_only_to_a_call_that_follows_it),
        cmocka_unit_test(without_room_a_call_queues_for_busy_workspace),
    };
    return cmocka_run_group_tests(tests, open_queues, close_queues);
}
