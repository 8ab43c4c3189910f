/* A plan's settings as one of Clave's problems, with clFFT's reading of each zero. */
#ifndef CLAVE_COMPAT_CLFFT_PROBLEM_H
#define CLAVE_COMPAT_CLFFT_PROBLEM_H

#include "compat/clfft/plans.h"

static inline bool is_planar(clfftLayout layout) {
    return layout == CLFFT_COMPLEX_PLANAR || layout == CLFFT_HERMITIAN_PLANAR;
}

static inline bool is_real(const plan_settings *s) {
    return s->layouts[INPUT] == CLFFT_REAL || s->layouts[OUTPUT] == CLFFT_REAL;
}

/* Refuses what clFFT refuses too. */
clfftStatus check_settings(const plan_settings *s);

clave_fft_problem problem_of(const clfft_plan *plan, bool in_place);

#endif
