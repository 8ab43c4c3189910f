/* How long a case takes, and the ratio of two such times. Rows must be ok; those of an array are
 * runs of one case. */
#ifndef CLAVE_CLI_RATIO_H
#define CLAVE_CLI_RATIO_H

#include <jansson.h>

enum { CONFIDENCE_PERCENT = 99 };

typedef struct {
    double value, low, high;
} interval;

/* The median and the quartiles of a row's samples. */
interval middle_half(const json_t *row);

/* The median of the runs' medians. */
double seconds_of_runs(const json_t *rows);

/* The first time over the second. The interval is so wide that `together` such intervals all hold
 * with that confidence (Bonferroni's rule); under three samples a side, it has no end. */
interval ratio_of_runs(const json_t *over, const json_t *under, size_t together);

#endif
