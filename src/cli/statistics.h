/* Summaries of timings. Each takes at least one value, and leaves them in their order. */
#ifndef CLAVE_CLI_STATISTICS_H
#define CLAVE_CLI_STATISTICS_H

#include <stddef.h>

double quantile(const double *values, size_t count, double share);
double median(const double *values, size_t count);

/* The median absolute deviation, scaled to a normal distribution's sigma, over the median. */
double spread(const double *values, size_t count);

double mean(const double *values, size_t count);
double standard_deviation(const double *values, size_t count); /* of the population */

/* The decimals that show three digits of a positive value: for "%.*f". */
int decimals_for(double value);

#endif
