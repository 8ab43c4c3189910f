/* One library in the measuring of one case: what its sampling and its checks share. */
#ifndef CLAVE_CLI_CONTENDER_H
#define CLAVE_CLI_CONTENDER_H

#include "cli/measure/trial.h"

typedef struct {
    trial trial;
    measurement *result;
    int place;
    bool running, done;
    bool pinned;  /* a host library's threads, in its turns */
    double spent; /* on the wall clock, in sampling */
} contender;

/* Tells the settings' watcher whether this library's code is about to run, or the program's. */
void watch(const contender *who, bool its_code);

/* The complaint becomes the message. */
void set_status(measurement *result, result_status status);

/* Gives `ok`. Where that is false, the library has failed and runs no more. */
bool survives(contender *who, bool ok);

/* The seconds in each of its calls that are the program's own doing, and are taken off its time. */
double overhead_of(const contender *who);

/* sampling.c: warms up, and chooses the calls in a sample and the library's fastest way. */
bool prepare_samples(contender *who);
void sample_all(contender *all, size_t count);

/* inspection.c: these mark a wrong result. The first follows trial_begin, and is false where the
 * library fails. The second follows the samples, and changes the workload. */
bool inspect_first_call(contender *who);
void inspect_last_calls(contender *all, size_t count);

#endif
