/* Short ways to make and run clFFT's plans, which clfftTeardown destroys. */
#ifndef CLAVE_TESTS_COMPAT_PLANS_H
#define CLAVE_TESTS_COMPAT_PLANS_H

#include "compat/floats.h"

#include <clFFT.h>

/* Complex numbers, and their transform. */
#define RAMP 1, 0, 2, 0, 3, 0, 4, 0
#define RAMP_SPECTRUM 10, 0, -2, 2, -2, 0, -2, -2

static inline clfftPlanHandle new_plan(clfftDim dim, size_t x, size_t y) {
    clfftPlanHandle plan;
    assert_success(clfftCreateDefaultPlan(&plan, device.context, dim, (size_t[]){x, y}));
    return plan;
}

static inline clfftPlanHandle out_of_place(clfftPlanHandle plan) {
    assert_success(clfftSetResultLocation(plan, CLFFT_OUTOFPLACE));
    return plan;
}

static inline clfftStatus bake(clfftPlanHandle plan) {
    return clfftBakePlan(plan, 1, &device.queue, NULL, NULL);
}

static inline clfftStatus transform(clfftPlanHandle plan, clfftDirection direction, cl_mem *in,
                                    cl_mem *out) {
    return clfftEnqueueTransform(plan, direction, 1, &device.queue, 0, NULL, NULL, in, out, NULL);
}

static inline int close_plans(void **state) {
    return clfftTeardown() || close_buffers(state);
}

#endif
