#include "cli/measure/contender.h"

#include "cli/complaint.h"

#include <stdio.h>

void watch(const contender *who, bool its_code) {
    if (who->trial.settings->watch)
        who->trial.settings->watch(its_code ? who->place : -1);
}

void set_status(measurement *result, result_status status) {
    result->status = status;
    snprintf(result->message, sizeof result->message, "%s", complaint());
}

bool survives(contender *who, bool ok) {
    if (!ok) {
        set_status(who->result,
                   who->trial.session.unsupported ? STATUS_UNSUPPORTED : STATUS_FAILED);
        who->running = false;
        who->result->sample_count = 0;
    }
    return ok;
}

double overhead_of(const contender *who) {
    const session *s = &who->trial.session;
    return s->way == s->other_ways && who->trial.settings->mode != MODE_DEVICE ? s->overhead : 0;
}
