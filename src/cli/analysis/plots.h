/* The plots of a report, made from result rows. */
#ifndef CLAVE_CLI_PLOTS_H
#define CLAVE_CLI_PLOTS_H

#include "cli/analysis/chart.h"

typedef enum { PLOT_RATE, PLOT_SPEEDUP, PLOT_ROOFLINE, PLOT_ACCURACY, PLOT_KINDS } plot_kind;
#define PLOT_CHOICES "rate|speedup|roofline|accuracy"

typedef struct {
    const char *heading;
    const char *caption; /* how to read it */
    const char *needs;   /* what the results must hold */
    chart *charts;       /* none where they do not */
    size_t count;
    json_t *colours; /* a number for each library */
} plot;

/* A peer's row has Clave's row of the same run as its field "own", if there is one. */
plot plot_make(plot_kind kind, const json_t *rows);
void plot_release(plot *self);

#endif
