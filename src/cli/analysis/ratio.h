/* How long a case takes, how sure that is, and the ratio of two such times. */
#ifndef CLAVE_CLI_RATIO_H
#define CLAVE_CLI_RATIO_H

#include <jansson.h>

typedef struct {
    double seconds, best; /* a run's median, and its fastest sample */
    double error;         /* the standard error, as a share of the time */
    size_t samples;
} timing;

/* From the rows of one case, each a run of it; all must be ok. */
timing timing_of_runs(const json_t *rows);
timing timing_of_row(json_t *row);

typedef struct {
    double value, low, high;
} interval;

/* The median and the quartiles of an ok row's samples. */
interval middle_half(const json_t *row);

/* The first time over the second. The interval is so wide that `together` such intervals all hold
 * with 95% confidence (Bonferroni's rule); under three samples, it has no end. */
interval timing_ratio(timing over, timing under, size_t together);

#endif
