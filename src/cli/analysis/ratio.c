/* The samples of one run share its memory layout, clock speed and neighbours, so more of them say
 * little about the next run. A run therefore counts as one observation, whose error is a fixed
 * share of its samples' spread, and only further runs narrow the interval. */
#include "cli/analysis/ratio.h"

#include "cli/complaint.h"
#include "cli/json.h"
#include "cli/statistics.h"

#include <math.h>
#include <stdlib.h>

/* On PoCL, medians vary from run to run by about half the spread; this leaves a reserve. */
#define RUN_TO_RUN 0.7

/* The distance, in sigmas, that a normal variable passes with this chance, on either side. */
static double normal_limit(double chance) {
    double z = 0;
    for (int bit = 3; bit > -20; bit--)
        z += erfc((z + ldexp(1, bit)) / sqrt(2)) > chance ? ldexp(1, bit) : 0;
    return z;
}

/* Half the interval of the time's logarithm. Student's t comes from Peizer and Pratt's
 * approximation, which needs two degrees of freedom. */
static double margin(timing time, double z) {
    if (time.samples < 3)
        return INFINITY;
    double freedom = (double)time.samples - 1;
    double scale = (freedom - 5.0 / 6) / pow(freedom - 2.0 / 3 + 0.1 / freedom, 2);
    return time.error * sqrt(freedom * expm1(z * z * scale));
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
    double *bests = allocate(runs, sizeof *bests);
    double *samples = NULL;
    size_t count = 0;
    for (size_t run = 0; run < runs; run++) {
        medians[run] = number_field(json_array_get(rows, run), "seconds");
        size_t first = count;
        samples = add_samples(json_array_get(rows, run), samples, &count);
        bests[run] = quantile(samples + first, count - first, 0);
    }
    timing time = {median(medians, runs), median(bests, runs),
                   RUN_TO_RUN * spread(samples, count) / sqrt((double)runs), count};
    free(samples);
    free(bests);
    free(medians);
    return time;
}

timing timing_of_row(json_t *row) {
    json_t *rows = json_pack("[O]", row);
    timing time = timing_of_runs(rows);
    json_decref(rows);
    return time;
}

interval timing_ratio(timing over, timing under, size_t together) {
    double z = normal_limit(0.05 / (double)together);
    double ratio = over.seconds / under.seconds;
    double factor = exp(hypot(margin(over, z), margin(under, z)));
    /* A busy machine moves the median, but a change in the code moves the fastest sample too. */
    double best = over.best / under.best;
    return (interval){ratio, fmin(ratio, best) / factor, fmax(ratio, best) * factor};
}
