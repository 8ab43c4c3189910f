#include "cli/legacy/formula.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *rest, *letters;
    const double *values;
} reader;

static double read_sum(reader *in);

static double read_factor(reader *in) {
    char *end = NULL;
    double value = strtod(in->rest, &end);
    if (end != in->rest) {
        in->rest = end;
        return value;
    }
    char first = *in->rest++;
    if (first != '(')
        return in->values[strchr(in->letters, first) - in->letters];
    value = read_sum(in);
    in->rest++;
    return value;
}

static double read_product(reader *in) {
    double value = read_factor(in);
    while (*in->rest == '*') {
        in->rest++;
        value *= read_factor(in);
    }
    return value;
}

static double read_sum(reader *in) {
    double value = read_product(in);
    while (*in->rest == '+' || *in->rest == '-') {
        double sign = *in->rest++ == '+' ? 1 : -1;
        value += sign * read_product(in);
    }
    return value;
}

double formula_value(const char *formula, const char *letters, const double *values) {
    return read_sum(&(reader){formula, letters, values});
}
