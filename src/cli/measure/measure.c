#include "cli/measure/measure.h"

#include "cli/complaint.h"
#include "cli/measure/trial.h"
#include "cli/statistics.h"
#include "cli/verify/verify.h"
#include "runtime/integers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A sample is a hundredth of the time allowed, within these limits. */
#define SHORTEST_SAMPLE 1e-3
#define LONGEST_SAMPLE 0.1

enum { FEWEST_SAMPLES = 3, SAMPLES_TO_JUDGE_NOISE = 10, OUTLIER_SPREADS = 5 };

const measure_settings measure_defaults = {
    .warm_up = -1, .seconds = 0.5, .noise = 0.01, .verify = true, .seed = 1};

typedef struct {
    trial trial;
    measurement *result;
    int place;
    bool running, done;
    double spent; /* on the wall clock, in sampling */
} contender;

static void watch(const contender *who, bool its_code) {
    if (who->trial.settings->watch)
        who->trial.settings->watch(its_code ? who->place : -1);
}

static void set_status(measurement *result, result_status status) {
    result->status = status;
    snprintf(result->message, sizeof result->message, "%s", complaint());
}

/* True while all is well. */
static bool check(contender *who, bool ok) {
    if (!ok) {
        set_status(who->result,
                   who->trial.session.unsupported ? STATUS_UNSUPPORTED : STATUS_FAILED);
        who->running = false;
        who->result->sample_count = 0;
    }
    return ok;
}

static bool too_big(const char *what, double needs, const char *limit, double has) {
    return needs > has && !complain("%s %s, and %s %s", what, format_bytes(needs).text, limit,
                                    format_bytes(has).text);
}

static bool fits(const bench_device *device, const bench_case *c, size_t libraries, bool verifies) {
    double total = 0;
    double largest = 0;
    for (int i = 0; i < c->operand_count; i++) {
        const case_operand *operand = &c->operands[i];
        double bytes =
            (double)operand->elements * (double)clave_element_bytes(operand->view.precision);
        total += bytes;
        largest = fmax(largest, bytes + 3 * GUARD_BYTES);
    }
    double on_device = total * (double)libraries;
    double on_host = 2 * total + (strcmp(device->type, "cpu") ? 0 : on_device);
    double host = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    if (c->takes & CLAVE_TAKES_ITEMS)
        on_host += (double)c->blas.batch * sizeof(clave_batch_item) * (double)libraries;
    return !too_big("an operand takes", largest, "the device's largest buffer is",
                    (double)device->max_buffer_bytes) &&
           !too_big("the case takes", on_device, "the device has", (double)device->memory_bytes) &&
           !too_big("the case takes", on_host, "the host has", host) &&
           !(verifies && too_big("without --no-verify it takes", on_host + verify_bytes(c),
                                 "the host has", host));
}

static void verify(contender *who, bool with_guards) {
    measurement *result = who->result;
    watch(who, false);
    verdict found =
        verify_values(who->trial.work, trial_scale(&who->trial), result->library->first_index);
    if (!(found.error <= result->error))
        result->error = found.error;
    result->error_bound = found.bound;
    result->verified = true;
    bool right = found.error <= found.bound ||
                 (isnan(found.error)
                      ? complain("the result holds Inf or NaN")
                      : complain("error %.1e is over the bound %.1e", found.error, found.bound));
    if (!right || (with_guards && !verify_guards(who->trial.work)))
        set_status(result, STATUS_WRONG);
}

/* The first call copies in the plain way, so a round trip's copies need their own check. */
static bool verify_round_trip(contender *who) {
    const workload *w = who->trial.work;
    for (int i = 0; i < w->c->operand_count; i++) {
        if (w->result[i])
            memcpy(w->result[i], w->initial[i], w->bytes[i]);
    }
    double seconds = 0;
    watch(who, true);
    if (!trial_time(&who->trial, 1, &seconds))
        return false;
    verify(who, false);
    return true;
}

/* Warms up, by making samples ever longer until one is long enough. */
static bool choose_calls(contender *who) {
    const measure_settings *settings = who->trial.settings;
    double target = fmin(fmax(settings->seconds / 100, SHORTEST_SAMPLE), LONGEST_SAMPLE);
    double seconds = 0;
    watch(who, true);
    int64_t warm_up = settings->warm_up < 0 && settings->calls ? 1 : settings->warm_up;
    if (!trial_time(&who->trial, warm_up, &seconds))
        return false;
    who->result->calls = settings->calls;
    for (int64_t calls = 1; who->result->calls == 0;) {
        double start = now();
        if (!trial_time(&who->trial, calls, &seconds))
            return false;
        /* Putting data back is not timed, but must not take for ever either. */
        seconds = fmax(seconds, (now() - start) / 4);
        if (seconds >= target)
            who->result->calls = calls;
        calls = (int64_t)ceil((double)calls * fmin(1.2 * target / seconds, 16));
    }
    return true;
}

static bool begin(contender *who) {
    const measure_settings *settings = who->trial.settings;
    watch(who, true);
    if (!trial_begin(&who->trial, &who->result->first_call_seconds))
        return false;
    if (who->trial.session.unscaled)
        strcpy(who->result->message, "ran without the scale");
    if (settings->verify)
        verify(who, true);
    if (settings->verify && settings->mode == MODE_ROUNDTRIP &&
        who->result->library->space != &host_space && !verify_round_trip(who))
        return false;
    return choose_calls(who);
}

static bool take_sample(contender *who, bool after_another) {
    const measure_settings *settings = who->trial.settings;
    measurement *result = who->result;
    double start = now();
    double seconds = 0;
    watch(who, true);
    /* Another library leaves cold caches and sleeping threads, or another context on the GPU. */
    if (after_another && settings->warm_up != 0 && result->calls > 1 &&
        !trial_time(&who->trial, 1, &seconds))
        return false;
    memset(who->trial.phases, 0, sizeof who->trial.phases);
    if (!trial_time(&who->trial, result->calls, &seconds))
        return false;
    size_t count = ++result->sample_count;
    if ((count & (count - 1)) == 0)
        result->samples = resize(result->samples, 2 * count, sizeof *result->samples);
    result->samples[count - 1] = seconds / (double)result->calls;
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        result->phases[phase] += who->trial.phases[phase] / (double)result->calls;
    who->spent += now() - start;
    if (settings->samples)
        who->done = count >= (size_t)settings->samples;
    else
        who->done =
            (count >= FEWEST_SAMPLES && who->spent >= settings->seconds) ||
            (count >= SAMPLES_TO_JUDGE_NOISE && spread(result->samples, count) <= settings->noise);
    return true;
}

/* In turn, so that all meet the same drift of clocks and load. A quiet one therefore goes on beside
 * a noisy one, while it has time. */
static void sample_all(contender *all, size_t count) {
    const contender *previous = NULL;
    for (bool more = true; more;) {
        more = false;
        for (contender *who = all; who < all + count; who++) {
            const measure_settings *settings = who->trial.settings;
            if (!who->running ||
                (who->done && (settings->samples || who->spent >= settings->seconds)))
                continue;
            if (check(who, take_sample(who, count > 1 && previous != who)))
                more = more || !who->done;
            previous = who;
        }
    }
}

static void summarise(measurement *result) {
    size_t count = result->sample_count;
    if (count == 0)
        return;
    result->seconds = median(result->samples, count);
    result->noise = spread(result->samples, count);
    double far = fmax(OUTLIER_SPREADS * result->noise, 0.05) * result->seconds;
    for (size_t i = 0; i < count; i++)
        result->outliers += fabs(result->samples[i] - result->seconds) > far;
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        result->phases[phase] /= (double)count;
}

static bool open_library(contender *who) {
    session *s = &who->trial.session;
    watch(who, true);
    bool ok = library_serves(s->library, s->c) ? library_open(s->library, s->device)
                                               : session_unsupported(s, case_routine(s->c));
    snprintf(who->result->version, sizeof who->result->version, "%s", s->library->version);
    if (library_symbol(s->library, "clave_version"))
        strcpy(who->result->message, "this is Clave's own drop-in");
    watch(who, false);
    if (!ok)
        set_status(who->result, STATUS_UNSUPPORTED);
    return ok;
}

void measure(const bench_device *device, const bench_case *c, const measure_settings *settings,
             measurement *results, size_t count) {
    workload work = {0};
    contender *all = allocate(count, sizeof *all);
    size_t running = 0;
    for (size_t i = 0; i < count; i++) {
        session s = {.c = c, .device = device, .library = results[i].library};
        contender *who = &all[running];
        *who = (contender){.trial = {.session = s, .settings = settings, .work = &work},
                           .result = &results[i],
                           .place = (int)i};
        running += results[i].status == STATUS_OK && open_library(who);
    }
    bool has_data = running > 0 && workload_in_range(c) &&
                    fits(device, c, running, settings->verify) &&
                    workload_create(c, settings->seed, &work);
    for (contender *who = all; who < all + running; who++) {
        who->running = has_data;
        if (has_data)
            check(who, begin(who));
        else
            set_status(who->result, STATUS_UNSUPPORTED);
    }
    sample_all(all, running);
    for (contender *who = all; who < all + running; who++) {
        watch(who, true);
        trial_end(&who->trial);
        watch(who, false);
        summarise(who->result);
    }
    workload_release(&work);
    free(all);
}

void measurement_release(measurement *result) {
    free(result->samples);
    result->samples = NULL;
    result->sample_count = 0;
}
