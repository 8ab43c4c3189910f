/* One library's run of one case: its buffers and plan, and the timing of calls in each mode. */
#ifndef CLAVE_CLI_TRIAL_H
#define CLAVE_CLI_TRIAL_H

#include "cli/measure/library.h"
#include "cli/measure/workload.h"

typedef struct {
    buffer buffers[CLAVE_MAX_OPERANDS];
    void *data[CLAVE_MAX_OPERANDS];
} buffer_set;

typedef struct {
    session session;
    const measure_settings *settings;
    workload *work;
    buffer_set *sets; /* several when cold, used in turn */
    int64_t set_count;
    int64_t calls_made;
    int64_t calls_left;         /* before data that feeds on itself must be put back */
    double phases[PHASE_COUNT]; /* the sums, over round trips */
} trial;

/* Makes buffers, plans, and makes the first call, whose output it leaves in the workload. Times
 * the planning and that call. Whatever happens, trial_end must follow. */
bool trial_begin(trial *t, double *first_call_seconds);
void trial_end(trial *t);

/* The time that `calls` calls take in the settings' mode. A round trip leaves its output in the
 * workload, unless the library is on the host and needs none. */
bool trial_time(trial *t, int64_t calls, double *seconds);

/* The factor that this library applies to an FFT. */
double trial_scale(const trial *t);

/* Seconds, on a clock that never jumps. */
double now(void);

#endif
