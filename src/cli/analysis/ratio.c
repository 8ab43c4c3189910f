/* The samples of one run share its memory layout, clock speed and neighbours, so more of them say
 * little about the next run. A run therefore counts as one observation, whose error is a fixed
 * share of its samples' spread, and only further runs narrow the interval. */
#include "cli/analysis/ratio.h"

#include "cli/complaint.h"
#include "cli/statistics.h"
#include "cli/text.h"
#include "runtime/integers.h"

#include <math.h>
#include <stdlib.h>

/* On PoCL, medians vary from run to run by about half the spread; this leaves a reserve. */
#define RUN_TO_RUN 0.7

/* The two-sided 95% point of Student's t. Past the table, the formula is within 1% of it. */
static double critical_value(size_t freedom) {
    static const double few[] = {INFINITY, 12.71, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365};
    return freedom < COUNT(few) ? few[freedom] : 1.96 + 2.65 / (double)freedom;
}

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

timing timing_of_runs(const json_t *rows) {
    size_t runs = json_array_size(rows);
    double *medians = allocate(runs, sizeof *medians);
    double *samples = NULL;
    size_t count = 0;
    for (size_t run = 0; run < runs; run++) {
        medians[run] = number_field(json_array_get(rows, run), "seconds");
        samples = add_samples(json_array_get(rows, run), samples, &count);
    }
    timing time = {median(medians, runs), INFINITY};
    if (count > 1)
        time.margin =
            critical_value(count - 1) * RUN_TO_RUN * spread(samples, count) / sqrt((double)runs);
    free(samples);
    free(medians);
    return time;
}

timing timing_of_row(json_t *row) {
    json_t *rows = json_pack("[O]", row);
    timing time = timing_of_runs(rows);
    json_decref(rows);
    return time;
}

interval timing_ratio(timing over, timing under) {
    double ratio = over.seconds / under.seconds;
    double factor = exp(hypot(over.margin, under.margin));
    return (interval){ratio, ratio / factor, ratio * factor};
}
