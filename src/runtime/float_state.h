/* Clave and the driver work in the default floating-point environment: no traps, rounding to
 * nearest, subnormals kept. Threads that the driver starts meanwhile inherit that one too. */
#ifndef CLAVE_RUNTIME_FLOAT_STATE_H
#define CLAVE_RUNTIME_FLOAT_STATE_H

#include <fenv.h>

typedef fenv_t float_state;

static inline float_state enter_float_state(void) {
    float_state callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    return callers;
}

/* Gives the caller's back, with its flags as they were. */
static inline void leave_float_state(float_state callers) {
    fesetenv(&callers);
}

#endif
