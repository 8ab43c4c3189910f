#include "cli/statistics.h"

#include "cli/complaint.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a;
    double y = *(const double *)b;
    return (x > y) - (x < y);
}

double quantile(const double *values, size_t count, double share) {
    double *sorted = memcpy(allocate(count, sizeof *sorted), values, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, ascending);
    double place = share * (double)(count - 1);
    double value = (sorted[(size_t)floor(place)] + sorted[(size_t)ceil(place)]) / 2;
    free(sorted);
    return value;
}

double median(const double *values, size_t count) {
    return quantile(values, count, 0.5);
}

double spread(const double *values, size_t count) {
    double middle = median(values, count);
    double *distances = allocate(count, sizeof *distances);
    for (size_t i = 0; i < count; i++)
        distances[i] = fabs(values[i] - middle);
    double sigma = 1.4826 * median(distances, count);
    free(distances);
    return sigma / middle;
}

double mean(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum / (double)count;
}

double standard_deviation(const double *values, size_t count) {
    double middle = mean(values, count);
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - middle) * (values[i] - middle);
    return sqrt(squares / (double)count);
}

int decimals_for(double value) {
    return (int)fmin(fmax(2 - floor(log10(value)), 0), 9);
}
