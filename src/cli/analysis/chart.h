/* A chart as plain data, and its drawing by gnuplot. No text in it is ever read as a command. */
#ifndef CLAVE_CLI_CHART_H
#define CLAVE_CLI_CHART_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum {
    CHART_LINES,  /* joined in the order of x, in a band from low to high */
    CHART_POINTS, /* with a bar from low to high */
    CHART_ROWS    /* on its side: y counts rows from the top, and low and high belong to x */
} chart_style;

typedef struct {
    char title[96];
    char x_label[96];
    const char *y_label;
    chart_style style;
    int x_base, y_base; /* of a logarithmic axis; 0 for a linear one */
    json_t *series;     /* an array of points under each name */
    json_t *guides;     /* the same, for plain grey lines */
    json_t *row_names;  /* CHART_ROWS: optional */
} chart;

chart chart_new(chart_style style, const char *x_label, const char *y_label);
void chart_release(chart *self);

/* Add a point to the line of that name. One that cannot be drawn (NaN; 0 on a logarithmic axis) is
 * left out, so set the axes first. */
void chart_point(chart *self, const char *name, double x, double y, double low, double high);
void chart_guide(chart *self, const char *name, double x, double y);

typedef enum { IMAGE_SVG, IMAGE_PNG, IMAGE_SVG_IN_HTML } image_format;

/* Draws charts as the panels of one image, under an optional heading. */
bool charts_draw(const chart *charts, size_t count, const char *heading, image_format format,
                 FILE *out);

#endif
