/* The samples of one run share its memory layout, clock speed and neighbours, so more of them say
 * little about the next run. A run is therefore one observation: its fastest sample, since other
 * work only ever adds time. The interval comes from how the runs differ, and where they are too few
 * to show that, from how far runs are known to stray. docs/compare.md gives the rates of error. */
#include "cli/analysis/ratio.h"

#include "cli/analysis/sources.h"
#include "cli/complaint.h"
#include "cli/json.h"
#include "cli/measure/library.h"
#include "cli/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How far a run may stray, as a sigma of its time's logarithm. Even one with equal samples may have
 * had a core less, or a warmer card; scattered samples betray a busy machine, above all on the side
 * that looks slower. */
#define HOST_STRAY 0.16
#define DEVICE_STRAY 0.02
#define SLOWER_SPREADS 1.5
#define FASTER_SPREADS 0.7
#define MOST_SPREADS 0.35 /* on a busier machine still, the fastest sample strays no further */

/* That allowance shrinks as this power of the runs, whose own scatter takes over from it. It also
 * keeps a few runs that agree by chance from looking sure, which is worth some degrees of freedom.
 */
#define STRAY_FADING 1.25
enum { STRAY_FREEDOM = 4 };

#define LAUNCH_BOUND_SECONDS 100e-6

/* Runs ----------------------------------------------------------------------------------------- */

typedef struct {
    const char *date;
    size_t place;
    double best; /* the logarithm */
} run;

typedef struct {
    run *runs; /* in the order of their dates */
    size_t count, samples;
    double seconds;
    double spread; /* of a run's samples */
    bool host_bound;
} side;

/* Appends a row's samples to the `*count` that there are. */
static double *add_samples(const json_t *row, double *samples, size_t *count) {
    const json_t *taken = json_object_get(row, "samples");
    samples = resize(samples, *count + json_array_size(taken), sizeof *samples);
    for (size_t i = 0; i < json_array_size(taken); i++)
        samples[(*count)++] = json_number_value(json_array_get(taken, i));
    return samples;
}

interval middle_half(const json_t *row) {
    size_t count = 0;
    double *samples = add_samples(row, NULL, &count);
    interval times = {number_field(row, "seconds"), quantile(samples, count, 0.25),
                      quantile(samples, count, 0.75)};
    free(samples);
    return times;
}

double seconds_of_runs(const json_t *rows) {
    size_t count = json_array_size(rows);
    double *medians = allocate(count, sizeof *medians);
    for (size_t i = 0; i < count; i++)
        medians[i] = number_field(json_array_get(rows, i), "seconds");
    double seconds = median(medians, count);
    free(medians);
    return seconds;
}

/* Whether the host's cores set its pace: they compute it, copy its data, or launch it. */
static bool is_host_bound(const json_t *row) {
    const library *peer = library_named(text_field(row, "library"));
    const char *mode = text_field(row, "mode");
    return !strcmp(text_field(json_object_get(row, "machine"), "type"), "cpu") ||
           (peer && peer->space == &host_space) || !strcmp(mode, "roundtrip") ||
           !strcmp(mode, "zerocopy") || number_field(row, "seconds") < LAUNCH_BOUND_SECONDS;
}

static int by_date(const void *a, const void *b) {
    const run *x = a;
    const run *y = b;
    int order = strcmp(x->date, y->date);
    return order ? order : (x->place > y->place) - (x->place < y->place);
}

static side side_of(const json_t *rows) {
    side self = {.count = json_array_size(rows), .seconds = seconds_of_runs(rows)};
    self.runs = allocate(self.count, sizeof *self.runs);
    double *spreads = allocate(self.count, sizeof *spreads);
    double *samples = NULL;
    for (size_t i = 0; i < self.count; i++) {
        const json_t *row = json_array_get(rows, i);
        size_t first = self.samples;
        samples = add_samples(row, samples, &self.samples);
        spreads[i] = spread(samples + first, self.samples - first);
        self.runs[i] =
            (run){date_of(row), i, log(quantile(samples + first, self.samples - first, 0))};
        self.host_bound = self.host_bound || is_host_bound(row);
    }
    /* Runs of a sample or two have no spread of their own. */
    self.spread =
        self.samples < 3 * self.count ? spread(samples, self.samples) : median(spreads, self.count);
    qsort(self.runs, self.count, sizeof *self.runs, by_date);
    free(samples);
    free(spreads);
    return self;
}

/* Whether each pair of runs, one of each side, began before the next pair. */
static bool took_turns(const side *a, const side *b) {
    bool in_turn = a->count == b->count && strcmp(a->runs[0].date, a->runs[a->count - 1].date) < 0;
    for (size_t i = 1; in_turn && i < a->count; i++)
        in_turn = strcmp(a->runs[i - 1].date, b->runs[i].date) <= 0 &&
                  strcmp(b->runs[i - 1].date, a->runs[i].date) <= 0;
    return in_turn;
}

/* The interval --------------------------------------------------------------------------------- */

/* The distance, in sigmas, that a normal variable passes with this chance, on either side. */
static double normal_limit(double chance) {
    double z = 0;
    for (int bit = 3; bit > -20; bit--)
        z += erfc((z + ldexp(1, bit)) / sqrt(2)) > chance ? ldexp(1, bit) : 0;
    return z;
}

/* Student's t for the same chance, by Peizer and Pratt's approximation, which needs two degrees of
 * freedom. */
static double student_limit(double z, size_t degrees) {
    double freedom = (double)degrees;
    double scale = (freedom - 5.0 / 6) / pow(freedom - 2.0 / 3 + 0.1 / freedom, 2);
    return sqrt(freedom * expm1(z * z * scale));
}

typedef struct {
    double mean, variance; /* of that mean */
    size_t freedom;
} estimate;

/* Of a side's runs; each less its partner, where there is a side of those. */
static estimate estimate_of(const side *self, const side *partners) {
    double *values = allocate(self->count, sizeof *values);
    for (size_t i = 0; i < self->count; i++)
        values[i] = self->runs[i].best - (partners ? partners->runs[i].best : 0);
    size_t freedom = self->count - 1;
    estimate out = {mean(values, self->count),
                    freedom ? pow(standard_deviation(values, self->count), 2) / (double)freedom : 0,
                    freedom};
    free(values);
    return out;
}

/* Neighbours in time met the same load, which so drops out. */
static estimate difference_of(const side *over, const side *under) {
    if (took_turns(over, under))
        return estimate_of(over, under);
    estimate a = estimate_of(over, NULL);
    estimate b = estimate_of(under, NULL);
    size_t fewer = a.freedom < b.freedom ? a.freedom : b.freedom;
    return (estimate){a.mean - b.mean, a.variance + b.variance, 2 * fewer};
}

/* The least that the ratio may be. */
static double lower_limit(const side *over, const side *under, double z) {
    size_t samples = over->samples < under->samples ? over->samples : under->samples;
    if (samples < 3)
        return 0;
    double spreads =
        fmin(hypot(SLOWER_SPREADS * over->spread, FASTER_SPREADS * under->spread), MOST_SPREADS);
    double stray = z * (over->host_bound || under->host_bound ? HOST_STRAY : DEVICE_STRAY) +
                   student_limit(z, samples - 1) * spreads;
    stray /= pow(fmin((double)over->count, (double)under->count), STRAY_FADING);
    estimate bests = difference_of(over, under);
    double scatter = student_limit(z, bests.freedom + STRAY_FREEDOM) * sqrt(bests.variance);
    /* A change in the code moves the medians too. */
    return fmin(exp(bests.mean - fmax(stray, scatter)),
                over->seconds / under->seconds / exp(stray));
}

interval ratio_of_runs(const json_t *over, const json_t *under, size_t together) {
    double z = normal_limit((100 - CONFIDENCE_PERCENT) / 100.0 / (double)together);
    side a = side_of(over);
    side b = side_of(under);
    interval ratio = {a.seconds / b.seconds, lower_limit(&a, &b, z), 1 / lower_limit(&b, &a, z)};
    free(a.runs);
    free(b.runs);
    return ratio;
}
