/* Records a run for CLAVE_TRACE, as a line that `clave bench` can replay, less its callbacks. */
#ifndef CLAVE_FFT_TRACE_H
#define CLAVE_FFT_TRACE_H

#include <clave/fft.h>

void fft_trace(const clave_fft_problem *problem, clave_fft_direction direction,
               const clave_fft_buffers *buffers);

#endif
