/* What is the caller's stays so: its floating-point state, and its reserved fields. */
#include "safety/layer/layer.h"
#include "safety/spread.h"
#include "safety/trial.h"

#include <fenv.h>
#include <stdlib.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

/* Even inexact results trap, so any arithmetic in the caller's state ends the test. */
static void enter_strict_state(void) {
    fesetround(FE_UPWARD);
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_ALL_EXCEPT);
}

static void leave_strict_state(void) {
    int flags = fetestexcept(FE_ALL_EXCEPT), traps = fegetexcept(), rounding = fegetround();
    fesetenv(FE_DFL_ENV);
    assert_int_equal(flags, 0);
    assert_int_equal(traps, FE_ALL_EXCEPT);
    assert_int_equal(rounding, FE_UPWARD);
}

static void no_call_computes_in_the_callers_state(void **state) {
    static const char *const poses[] = {"", "small", "90"};
    set_variable("CLAVE_TRACE", "/dev/null");
    for (int i = 0; i < 3; i++) {
        take_pose(poses[i]);
        this_pose()->dry = true;
        enter_strict_state();
        make_spread_of_calls(state);
        clave_teardown();
        leave_strict_state();
    }
    unsetenv("CLAVE_TRACE");
    *this_pose() = (pose){0};
}

/* Without traps or another rounding mode, x86 takes a shorter way. */
static void flags_and_flushing_stay_too(void **state) {
    this_pose()->dry = true;
    feclearexcept(FE_ALL_EXCEPT);
    feraiseexcept(FE_DIVBYZERO);
#ifdef __x86_64__
    enum { FLUSHING = 0x8040 };
    unsigned sse = _mm_getcsr() | FLUSHING;
    _mm_setcsr(sse);
#endif
    make_spread_of_calls(state);
    clave_teardown();
#ifdef __x86_64__
    assert_int_equal(_mm_getcsr(), sse);
#endif
    assert_int_equal(fetestexcept(FE_ALL_EXCEPT), FE_DIVBYZERO);
    fesetenv(FE_DFL_ENV);
    this_pose()->dry = false;
}

static void the_compiler_does_not_meet_the_callers_state(void **state) {
    (void)state;
    const trial *t = &trials[DOT_TRIAL];
    cl_mem buffer = trial_buffer(t, device.context);
    enter_strict_state();
    clave_status status = t->enqueue(&device.call, buffer);
    leave_strict_state();
    assert_ok(status);
    assert_true(trial_is_right(t, device.queue, buffer, NULL));
    clReleaseMemObject(buffer);
}

/* The driver's threads have main's traps. */
static void kernels_raise_nothing_needlessly(void **state) {
    (void)state;
    float numbers[] = {0, 0, 1};
    cl_mem buffer = upload(numbers, sizeof numbers);
    assert_ok(clave_nrm2(&device.call, clave_vector(CLAVE_SINGLE, buffer, 0, 2, 1),
                         clave_vector(CLAVE_SINGLE, buffer, 2, 1, 1)));
    download(buffer, numbers, sizeof numbers);
    assert_true(numbers[2] == 0);
    clReleaseMemObject(buffer);
}

static void reserved_fields_must_be_zero(void **state) {
    (void)state;
    clave_teardown();
    this_pose()->dry = true;
    clave_fft_plan *plan = NULL;
    assert_ok(clave_fft_create(device.queue, &trial_fft_problem, &plan));
    cl_mem buffer = trial_buffer(&trials[TRSM_TRIAL], device.context);
    clave_call call = device.call;
    clave_fft_buffers data = {.input.buffer = buffer};
    const struct {
        const char *name;
        int64_t *fields;
        int count;
    } structures[] = {{"call", call.reserved, 3},
                      {"call", &call.side_by_side, 1},
                      {"buffers", data.reserved, 4},
                      {"input", data.input.reserved, 2},
                      {"output", data.output.reserved, 2}};
    for (int i = 0; i < 5; i++)
        for (int at = 0; at < structures[i].count; at++) {
            structures[i].fields[at] = INT64_MIN;
            assert_int_equal(clave_fft_run(&call, plan, CLAVE_FORWARD, &data), CLAVE_BAD_VALUE);
            assert_string_equal(clave_last_operand(), structures[i].name);
            assert_int_equal(trials[DOT_TRIAL].enqueue(&call, buffer),
                             i < 2 ? CLAVE_BAD_VALUE : CLAVE_OK);
            structures[i].fields[at] = 0;
        }
    assert_ok(clave_fft_run(&call, plan, CLAVE_FORWARD, &data));
    clave_fft_destroy(plan);
    clReleaseMemObject(buffer);
}

int main(void) {
    set_variable("CLAVE_CACHE", "off");
    feenableexcept(FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO); /* before the driver starts */
    const struct CMUnitTest spread[] = {cmocka_unit_test(no_call_computes_in_the_callers_state),
                                        cmocka_unit_test(flags_and_flushing_stay_too)};
    const struct CMUnitTest others[] = {
        cmocka_unit_test(the_compiler_does_not_meet_the_callers_state),
        cmocka_unit_test(kernels_raise_nothing_needlessly),
        cmocka_unit_test(reserved_fields_must_be_zero)};
    return cmocka_run_group_tests(spread, open_spread, close_spread) +
           cmocka_run_group_tests(others, open_trials, close_trials);
}
