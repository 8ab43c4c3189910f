/* Decides where the data lies between passes, and so gives each pass its strides and its lines. */
#ifndef CLAVE_FFT_ROUTE_H
#define CLAVE_FFT_ROUTE_H

#include "fft/schedule.h"

/* Whether, in an in-place problem, each line of the first pass is stored over its own input. */
bool fft_runs_in_place(const clave_fft_problem *problem, const fft_schedule *schedule);

void fft_route(const clave_fft_problem *problem, fft_schedule *schedule);

#endif
