/* Libraries take their samples in turn, so that all meet the same drift of clocks and load. None
 * pays for following another: untimed calls lead into each turn, and the order changes from round
 * to round. */
#include "base/integers.h"
#include "cli/complaint.h"
#include "cli/measure/contender.h"
#include "cli/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A sample is this share of the time allowed, within these limits. */
#define SAMPLE_SHARE 0.02
#define SHORTEST_SAMPLE 1e-3
#define LONGEST_SAMPLE 0.1

#define FAR_SLOWER 1.5
#define POWER_SWING 1.04
#define SWINGING_TIMES 6
#define POWER_MEMORY 0.25    /* seconds: see calls_for_own_clock */
#define LEAST_OWN_SHARE 0.05 /* of a call's time, once the program's overhead is taken off */

enum { FEWEST_SAMPLES = 3, SAMPLES_TO_JUDGE_NOISE = 10, TRIES_OF_A_WAY = 2, LOOP_CALLS = 20 };

static bool is_on_gpu(const contender *who) {
    return who->result->library->space != &host_space &&
           strcmp(who->trial.session.device->type, "cpu") != 0;
}

/* A GPU is waited for as often as in a plain timing loop, or brief calls would read faster. */
static bool time_in_loops(contender *who, int64_t calls, double *seconds) {
    int64_t at_once = is_on_gpu(who) && !who->trial.settings->calls ? LOOP_CALLS : calls;
    for (*seconds = 0; calls > 0; calls -= at_once) {
        double part = 0;
        if (!trial_time(&who->trial, min64(calls, at_once), &part))
            return false;
        *seconds += part;
    }
    return true;
}

static bool take_turn(contender *who, int64_t calls, double *seconds) {
    watch(who, true);
    if (who->pinned)
        threads_pin(&who->result->library->threads);
    bool ok = time_in_loops(who, calls, seconds);
    if (who->pinned)
        threads_free(&who->result->library->threads);
    *seconds = fmax(*seconds - overhead_of(who) * (double)calls, *seconds * LEAST_OWN_SHARE);
    return ok;
}

/* A card at its power limit sets its clock by the last tenths of a second. In short turns libraries
 * would share one clock, and the hungrier would gain; so on a GPU a turn has as many calls as a
 * plain timing loop, if they take no longer than that. */
static int64_t calls_for_own_clock(const contender *who, double each) {
    double seconds = fmin(2 * who->trial.settings->seconds, POWER_MEMORY);
    return is_on_gpu(who) ? (int64_t)fmin(LOOP_CALLS, seconds / each) : 0;
}

/* Makes samples ever longer until one is long enough. */
static bool choose_calls(contender *who) {
    double target =
        fmin(fmax(who->trial.settings->seconds * SAMPLE_SHARE, SHORTEST_SAMPLE), LONGEST_SAMPLE);
    for (int64_t calls = 1; who->result->calls == 0;) {
        double start = now();
        double seconds = 0;
        if (!take_turn(who, calls, &seconds))
            return false;
        /* Putting data back is not timed, but must not take for ever either. */
        seconds = fmax(seconds, (now() - start) / 4);
        if (seconds >= target)
            who->result->calls = max64(calls, calls_for_own_clock(who, seconds / (double)calls));
        calls = (int64_t)ceil((double)calls * fmin(1.2 * target / seconds, 16));
        if (is_on_gpu(who) && calls > LOOP_CALLS)
            calls = round_up(calls, LOOP_CALLS);
    }
    return true;
}

/* Tries each of a library's ways to run the case, with its threads pinned and free. */
static bool choose_way(contender *who) {
    session *s = &who->trial.session;
    int pinnings = 1 + threads_can_pin(&s->library->threads);
    int count = pinnings * (1 + s->other_ways);
    int best = 0;
    double least = INFINITY;
    for (int try = 0; count > 1 && try < TRIES_OF_A_WAY * count; try++) {
        double seconds = 0;
        s->way = try % count / pinnings;
        who->pinned = try % pinnings;
        who->trial.warm = false;
        if (!take_turn(who, who->result->calls, &seconds))
            return false;
        best = seconds < least ? try % count : best;
        least = fmin(least, seconds);
    }
    s->way = best / pinnings;
    who->pinned = best % pinnings;
    return true;
}

bool prepare_samples(contender *who) {
    const measure_settings *settings = who->trial.settings;
    double seconds = 0;
    who->result->calls = settings->calls;
    if (!take_turn(who, settings->warm_up < 0 ? 1 : settings->warm_up, &seconds) ||
        !choose_calls(who))
        return false;
    if (settings->warm_up == 0)
        return true;
    who->trial.lead_in = ceil_div(who->result->calls, 2);
    return choose_way(who);
}

/* A card at its power limit swings between clocks, about once a second, so its median needs longer.
 * Briefer calls scatter for other reasons. */
static double time_allowed(const contender *who) {
    const double *samples = who->result->samples;
    size_t count = who->result->sample_count;
    bool swings = is_on_gpu(who) && who->result->calls <= LOOP_CALLS &&
                  quantile(samples, count, 1) > POWER_SWING * quantile(samples, count, 0);
    return who->trial.settings->seconds * (swings ? SWINGING_TIMES : 1);
}

static bool take_sample(contender *who) {
    const measure_settings *settings = who->trial.settings;
    measurement *result = who->result;
    double start = now();
    double seconds = 0;
    memset(who->trial.phases, 0, sizeof who->trial.phases);
    if (!take_turn(who, result->calls, &seconds))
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
            (count >= FEWEST_SAMPLES && who->spent >= time_allowed(who)) ||
            (count >= SAMPLES_TO_JUDGE_NOISE && spread(result->samples, count) <= settings->noise);
    return true;
}

/* Who has turn `turn` of round `round`, in Williams's design: 0, 1, -1, 2, -2 and so on, shifted by
 * the round, and backwards in every other pass through the shifts. So each library stands equally
 * often in each place, and behind each other library; a plain rotation keeps its neighbours. */
static size_t whose_turn(size_t round, size_t turn, size_t count) {
    size_t place = round / count % 2 ? count - 1 - turn : turn;
    return (round + (place % 2 ? (place + 1) / 2 : count - place / 2)) % count;
}

/* The libraries that take turns with each other. */
typedef struct {
    contender **at;
    size_t count;
    bool is_alone; /* in the whole run */
} circle;

/* A quiet library goes on beside a noisy one: while it has time, or on a GPU for as long as that
 * does, so that both meet the same swings. False once all of them are done. */
static bool take_round(circle c, size_t round) {
    bool more = false;
    for (size_t turn = 0; turn < c.count; turn++) {
        contender *who = c.at[whose_turn(round, turn, c.count)];
        const measure_settings *settings = who->trial.settings;
        bool has_time = is_on_gpu(who) || who->spent < settings->seconds;
        if (!who->running || (who->done && (settings->samples || !has_time)))
            continue;
        /* Another library leaves cold caches, sleeping threads or another context on the GPU.
         * Where there is one, even a turn that follows its own is led in, so all are alike. */
        who->trial.warm = who->trial.warm && c.is_alone;
        if (survives(who, take_sample(who)))
            more = more || !who->done;
    }
    return more;
}

/* Of the running libraries whose first sample, if any, is from `least` up to `most`. Their order is
 * the one that they would have without the others. */
static circle circle_of(contender *all, size_t count, double least, double most, contender **room) {
    circle c = {room, 0, count == 1};
    for (contender *who = all; who < all + count; who++) {
        double first = who->result->sample_count ? who->result->samples[0] : least;
        if (who->running && first >= least && first < most)
            c.at[c.count++] = who;
    }
    return c;
}

/* A card cools during the turns of a far slower library, and would then favour the hungriest of the
 * others. So on a GPU those take the rest of their turns first. */
void sample_all(contender *all, size_t count) {
    contender **room = allocate(count, sizeof(contender *));
    take_round(circle_of(all, count, 0, INFINITY, room), 0);
    double far = INFINITY;
    for (size_t i = 0; i < count; i++)
        if (all[i].running && is_on_gpu(&all[i]))
            far = fmin(far, FAR_SLOWER * all[i].result->samples[0]);
    for (int is_near = 0; is_near < 2; is_near++) {
        circle c = circle_of(all, count, is_near ? 0 : far, is_near ? far : INFINITY, room);
        for (size_t round = 1; take_round(c, round);)
            round++;
    }
    free(room);
}
