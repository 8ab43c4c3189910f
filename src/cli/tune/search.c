/* A candidate wins by beating the leader's best time three times running, the leader being timed in
 * between, and by being right each time and on awkward sizes too. It runs in the worker, so a crash
 * of the driver costs that candidate alone. */
#include "cli/tune/search.h"

#include "cli/complaint.h"
#include "cli/measure/trial.h"
#include "cli/tune/space.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A smaller gain may be noise. */
static const double WINNING_RATIO = 0.98, MATCHING_RATIO = 1.02;

/* Matrices grow until a call takes so long that its launches no longer count. */
static const double LONG_CALL = 4e-3;
enum { LEAST_SIZE = 256, MOST_SIZE = 4096, REMATCHES = 2 };

typedef struct {
    tune_search given;
    bench_case timed, awkward;
    measurement last; /* without its samples */
    double leader_seconds;
} contest;

static bool make_case(const tune_search *s, bool awkward, bench_case *c) {
    const tunable *kernel = &tunables[s->id];
    const char precision[] = {(char)s->precision, '\0'};
    bool ok = case_begin(c, kernel->routine) && case_set(c, ARG_PRECISION, precision) &&
              case_set(c, ARG_MATH, kernel->math == CLAVE_MATH_SPLIT ? "split" : "ieee");
    case_set_value(c, ARG_M, (argument_value){.integer = s->size - awkward});
    case_set_value(c, ARG_N, (argument_value){.integer = s->size - (awkward ? 3 : 0)});
    case_set_value(c, ARG_K, (argument_value){.integer = s->size - (awkward ? 5 : 0)});
    if (awkward)
        ok = ok && case_set(c, ARG_TRANSA, "t") && case_set(c, ARG_TRANSB, "t") &&
             case_set(c, ARG_ALPHA, "0.75") && case_set(c, ARG_BETA, "-0.5");
    return ok && case_complete(c);
}

/* The fastest sample, which other programs have disturbed least; infinite unless all went well. */
static double seconds_with(contest *c, const tuning *entries, const bench_case *problem) {
    measure_settings settings = measure_defaults;
    settings.seconds = 0.1;
    settings.samples = problem == &c->awkward;
    settings.fresh = true;
    measurement *result = &c->last;
    *result = (measurement){.library = &clave_library};
    if (!tune_file_try(c->given.file, entries) ||
        !worker_measure(c->given.worker, problem, &settings, result, 1)) {
        result->status = STATUS_FAILED;
        snprintf(result->message, sizeof result->message, "%s", complaint());
    }
    double seconds = INFINITY;
    for (size_t i = 0; i < result->sample_count && result->status == STATUS_OK; i++)
        seconds = fmin(seconds, result->samples[i]);
    measurement_release(result);
    return seconds;
}

/* Chooses the size, and times the library as it is. */
static bool time_leader(contest *c) {
    tune_search *s = &c->given;
    int64_t most = s->size ? s->size : MOST_SIZE;
    for (s->size = s->size ? s->size : LEAST_SIZE;; s->size *= 2) {
        if (!make_case(s, false, &c->timed) || !make_case(s, true, &c->awkward))
            return false;
        c->leader_seconds = seconds_with(c, &s->file->winners, &c->timed);
        if (s->size >= most || c->leader_seconds >= LONG_CALL)
            return isfinite(c->leader_seconds) || complain("%s", c->last.message);
    }
}

static void report_candidate(const contest *c, const parameter_values *values, double seconds) {
    if (interruption || (!c->given.verbose && c->last.status != STATUS_WRONG))
        return;
    printf("  ");
    print_values(stdout, c->given.id, values);
    if (isfinite(seconds))
        printf(": %.1f GFLOP/s\n", c->timed.flops / seconds * 1e-9);
    else
        printf(": %s\n", c->last.message);
    fflush(stdout);
}

/* The `first` entry is the library's own choice, as a rule: their best times need only match. */
static bool wins(contest *c, const tuning *candidate, const parameter_values *values, bool first) {
    double slowest = seconds_with(c, candidate, &c->timed);
    double fastest = slowest;
    for (int round = 0; round < REMATCHES; round++) {
        if (slowest >= (first ? INFINITY : WINNING_RATIO * c->leader_seconds))
            break;
        double leader = seconds_with(c, &c->given.file->winners, &c->timed);
        c->leader_seconds = fmin(c->leader_seconds, leader);
        double again = seconds_with(c, candidate, &c->timed);
        slowest = fmax(slowest, again);
        fastest = fmin(fastest, again);
    }
    bool is_fast = first ? isfinite(slowest) && fastest < MATCHING_RATIO * c->leader_seconds
                         : slowest < WINNING_RATIO * c->leader_seconds;
    if (is_fast && !isfinite(seconds_with(c, candidate, &c->awkward)))
        slowest = INFINITY;
    report_candidate(c, values, slowest);
    if (!is_fast || !isfinite(slowest))
        return false;
    c->leader_seconds = fmin(c->leader_seconds, fastest);
    return true;
}

/* The number of candidates tried, or -1 where a winner could not be saved. */
static int try_candidates(contest *c) {
    const tune_search *s = &c->given;
    tuning in_use;
    tuning_fault fault;
    tuning_load(s->worker->device.info.name, &in_use, &fault);
    parameter_values centre = tuned_values(&in_use, s->id, s->precision);
    bool has_entry = is_tuned(&in_use, s->id, s->precision);
    tune_space space = tune_space_of(s->id, s->precision);
    parameter_values values;
    if (has_entry) /* which has just been timed */
        tune_space_next(&space, &centre, &values);
    int tried = 0;
    while (tried >= 0 && !interruption && now() < s->deadline &&
           tune_space_next(&space, &centre, &values)) {
        tuning candidate = s->file->winners;
        candidate.of[s->id][precision_index(s->precision)] = values;
        if (wins(c, &candidate, &values, tried++ == 0 && !has_entry)) {
            centre = values;
            tried = tune_file_save(s->file, &candidate) ? tried : -1;
        }
    }
    tune_space_release(&space);
    return tried;
}

int tune_search_run(tune_search search) {
    contest c = {.given = search};
    const char *name = tunables[search.id].name;
    if (!time_leader(&c)) {
        if (!interruption)
            printf("%-14s %c  not tuned: %s\n", name, search.precision, complaint());
        return c.last.status == STATUS_UNSUPPORTED ? EXIT_SUCCESS : EXIT_WRONG;
    }
    double before = c.timed.flops / c.leader_seconds * 1e-9;
    int tried = try_candidates(&c);
    if (tried < 0)
        return refuse();
    double after = c.timed.flops / c.leader_seconds * 1e-9;
    printf("%-14s %c  size %4d, %3d tried: ", name, search.precision, (int)c.given.size, tried);
    if (is_tuned(&search.file->winners, search.id, search.precision)) {
        parameter_values best = tuned_values(&search.file->winners, search.id, search.precision);
        printf("%.1f -> %.1f GFLOP/s with ", before, after);
        print_values(stdout, search.id, &best);
        putchar('\n');
    } else {
        printf("%.1f GFLOP/s, unchanged\n", after);
    }
    fflush(stdout);
    return EXIT_SUCCESS;
}
