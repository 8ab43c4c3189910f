/* A chart as plain data. */
#ifndef CLAVE_CLI_CHART_H
#define CLAVE_CLI_CHART_H

#include "cli/analysis/axis.h"
#include "cli/analysis/ratio.h"
#include "cli/results/groups.h"

typedef enum {
    CHART_LINES,  /* joined in the order of x, in a band from low to high */
    CHART_POINTS, /* with a whisker from low to high */
    CHART_BARS    /* on their side, in named rows: their places count down from the top */
} chart_style;

/* The members of a point. */
enum { POINT_PLACE, POINT_VALUE, POINT_LOW, POINT_HIGH, POINT_NUMBERS };

typedef struct {
    row_text title, place_label;
    const char *value_label;
    chart_style style;
    axis_kind places, values;
    json_t *series;  /* an array of points under each name */
    json_t *guides;  /* the same, for plain grey lines */
    json_t *colours; /* a number under each name of a series that keeps its colour in all charts */
    json_t *notes;   /* lines of text below it */

    json_t *row_names; /* [text, place] */
    json_t *bar_texts; /* [text, place, the bar's end] */
    double depth;      /* the places that the rows take */
} chart;

chart chart_new(chart_style style, const char *place_label, const char *value_label);
void chart_release(chart *self);

/* Add a point to the line of that name. One that cannot be drawn (NaN; 0 on a logarithmic axis) is
 * left out, so set the axes first. */
void chart_point(chart *self, const char *name, double place, interval value);
void chart_guide(chart *self, const char *name, double place, double value);

/* Begins a row of `count` bars, and gives the place of the first; the others follow, one apart. */
double chart_row(chart *self, const char *name, size_t count);

/* A bar of NaN leaves only its text. */
void chart_bar(chart *self, const char *name, double place, interval value, const char *text);

/* Where a bar begins. */
double chart_baseline(const chart *self);

#endif
