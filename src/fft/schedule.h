/* The planner: a pure function from a problem and a device's limits to an array of passes. */
#ifndef CLAVE_FFT_SCHEDULE_H
#define CLAVE_FFT_SCHEDULE_H

#include "fft/limits.h"
#include "fft/pass.h"

enum { FFT_MAX_PASSES = CLAVE_FFT_MAX_RANK * 2 * FFT_MAX_FACTORS };

typedef struct {
    fft_pass passes[FFT_MAX_PASSES];
    int count;
    int64_t work_points[2]; /* in FFT_WORK_A and FFT_WORK_B */
    bool is_brief;          /* one pass, which the device ends sooner than the host can launch it */
    double scale;           /* that the passes leave for the last store to apply */
} fft_schedule;

/* `problem` is complete, and outlives the schedule, whose passes point to its callbacks. */
clave_status fft_make_schedule(const clave_fft_problem *problem, const fft_limits *limits,
                               fft_schedule *schedule);

#endif
