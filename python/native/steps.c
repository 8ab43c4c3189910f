#include "steps.h"

#include "base/error.h"

#define P(i) (*(void *const *)step->arguments[i])
#define V(i) (*(const clave_view *)step->arguments[i])
#define S(i) (*(const clave_scalar *)step->arguments[i])
#define E(i) (*(const unsigned *)step->arguments[i])
#define IS(letters) (strcmp(step->form, letters) == 0)
#define AS(...) ((clave_status(*)(const clave_call *, __VA_ARGS__))step->function)

static clave_status take(const clave_step *step, const clave_call *call) {
    typedef clave_view view;
    if (IS("p"))
        return AS(void *)(call, P(0));
    if (IS("pep"))
        return AS(void *, unsigned, void *)(call, P(0), E(1), P(2));
    if (IS("ppp"))
        return AS(void *, void *, void *)(call, P(0), P(1), P(2));
    if (IS("pppp"))
        return AS(void *, void *, void *, void *)(call, P(0), P(1), P(2), P(3));
    if (IS("vv"))
        return AS(view, view)(call, V(0), V(1));
    if (IS("vvv"))
        return AS(view, view, view)(call, V(0), V(1), V(2));
    if (IS("vvvv"))
        return AS(view, view, view, view)(call, V(0), V(1), V(2), V(3));
    if (IS("evv"))
        return AS(unsigned, view, view)(call, E(0), V(1), V(2));
    if (IS("evvv"))
        return AS(unsigned, view, view, view)(call, E(0), V(1), V(2), V(3));
    if (IS("svv"))
        return AS(clave_scalar, view, view)(call, S(0), V(1), V(2));
    return fail(CLAVE_BAD_VALUE, "form", "no step has the form '%s'", step->form);
}

/* A queue that is in order follows its own events anyway, and a driver takes time over each. */
static bool is_implied(const clave_steps *steps, cl_event event) {
    cl_command_queue queue = NULL;
    clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof queue, &queue, NULL);
    return steps->in_order && queue == steps->queue;
}

clave_status clave_run_steps(const clave_steps *steps, const intptr_t *arrays, cl_uint wait_count,
                             const cl_event *waits, cl_event *event) {
    for (const clave_place *p = steps->places; p < steps->places + steps->place_count; p++) {
        memcpy(p->buffer, &arrays[2 * p->slot], sizeof(cl_mem));
        *p->offset = p->first + arrays[2 * p->slot + 1] / p->bytes;
    }
    while (wait_count > 0 && is_implied(steps, waits[wait_count - 1]))
        wait_count--;
    clave_status status = CLAVE_OK;
    cl_event before = NULL;
    for (int i = 0; i < steps->step_count && status == CLAVE_OK; i++) {
        /* An event takes time, so a queue that is in order is asked only for the last. */
        cl_event done = NULL;
        clave_call call = {steps->queue, i ? before != NULL : wait_count, .math = steps->math};
        call.wait_list = !call.wait_count ? NULL : i ? &before : waits;
        call.event = i == steps->step_count - 1 ? event : steps->in_order ? NULL : &done;
        status = take(&steps->steps[i], &call);
        if (before)
            clReleaseEvent(before);
        before = done;
    }
    return status;
}
