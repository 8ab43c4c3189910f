/* Whether the cases of one routine and precision are a sweep, and along what. */
#ifndef CLAVE_CLI_CURVES_H
#define CLAVE_CLI_CURVES_H

#include "cli/cases/arguments.h"
#include "cli/results/groups.h"

typedef struct {
    const char *axis; /* the field of the swept argument; NULL where there is no sweep */
    row_text label;
    bool varies[ARG_COUNT]; /* from one curve to the next */
} curves;

curves curves_of(const json_t *rows);

/* What sets this row's curve apart from the others: "transa t, batch 4". */
row_text curve_name(const curves *self, const json_t *row);

/* A numeric field's value; for a shape, its number of points. */
double size_of(const json_t *row, const char *field);

#endif
