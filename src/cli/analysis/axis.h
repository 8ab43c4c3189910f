/* An axis's range and its tics, in figures that are easy to read. */
#ifndef CLAVE_CLI_AXIS_H
#define CLAVE_CLI_AXIS_H

#include <stdbool.h>
#include <stdio.h>

typedef enum {
    AXIS_FROM_ZERO,
    AXIS_LINEAR,
    AXIS_DOUBLING, /* this and the later ones are logarithmic */
    AXIS_DECADES,
    AXIS_RATIO /* 0.5x, 1x, 2x */
} axis_kind;

bool axis_holds(axis_kind kind, double value);

/* Sets gnuplot's axis 'x' or 'y' to show at least the values from `low` to `high`. */
void axis_put(FILE *script, char name, axis_kind kind, double low, double high);

#endif
