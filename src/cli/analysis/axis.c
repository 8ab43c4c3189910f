#include "cli/analysis/axis.h"

#include <math.h>

enum { MOST_STEPS = 7 };

/* Within this, no range overflows. */
#define FARTHEST 1e100

bool axis_holds(axis_kind kind, double value) {
    return fabs(value) < FARTHEST && (kind < AXIS_DOUBLING || value > 1 / FARTHEST);
}

/* Rungs 0, 1, 2, 3 are 1, 2, 5, 10; rung -1 is 0.5. */
static int decade_of(int rung) {
    return (int)floor(rung / 3.0);
}

static int digit_of(int rung) {
    return (int[]){1, 2, 5}[rung - 3 * decade_of(rung)];
}

static double value_of(int rung) {
    return digit_of(rung) * pow(10, decade_of(rung));
}

static int rung_above(double value) {
    int rung = 3 * (int)floor(log10(value));
    while (value_of(rung) < value)
        rung++;
    return rung;
}

static void put_ladder(FILE *script, char name, double low, double high, const char *unit) {
    int first = rung_above(low) - 1;
    int last = rung_above(high * 1.001);
    int stride = last - first <= 10 ? 1 : 3 * (int)ceil((last - first) / (3.0 * MOST_STEPS));
    fprintf(script, "set logscale %c\nset %crange [%e:%e]\nset %ctics (", name, name,
            value_of(first), value_of(last), name);
    const char *separator = "";
    for (int rung = first; rung <= last; rung++) {
        if (rung % stride != 0)
            continue;
        if (decade_of(rung) >= -4 && decade_of(rung) <= 5)
            fprintf(script, "%s'%g%s'", separator, value_of(rung), unit);
        else
            fprintf(script, "%s'%de%d%s'", separator, digit_of(rung), decade_of(rung), unit);
        fprintf(script, " %e", value_of(rung));
        separator = ", ";
    }
    fputs(")\n", script);
}

static void put_steps(FILE *script, char name, double low, double high) {
    high = high > low ? high : low + fmax(fabs(low), 1);
    double step = value_of(rung_above((high - low) / MOST_STEPS));
    if (low == floor(low) && high == floor(high) && high - low > 1) /* sizes have no halves */
        step = fmax(step, 1);
    fprintf(script, "set %crange [%.15e:%.15e]\nset %ctics %e\n", name, floor(low / step) * step,
            ceil(high / step) * step, name, step);
}

void axis_put(FILE *script, char name, axis_kind kind, double low, double high) {
    fprintf(script, "unset logscale %c\nset format %c '%%.10g'\n", name, name);
    switch (kind) {
    case AXIS_FROM_ZERO: put_steps(script, name, 0, high); break;
    case AXIS_LINEAR: put_steps(script, name, low, high); break;
    case AXIS_DOUBLING:
        fprintf(script, "set logscale %c 2\nset %crange [%e:%e]\nset %ctics autofreq\n", name, name,
                exp2(floor(log2(low))), exp2(ceil(log2(high))), name);
        break;
    case AXIS_DECADES: put_ladder(script, name, low, high, ""); break;
    case AXIS_RATIO: put_ladder(script, name, fmin(low, 1), fmax(high, 1), "x"); break;
    }
}
