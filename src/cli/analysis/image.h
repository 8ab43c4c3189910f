/* Charts as the panels of an image, drawn by gnuplot. */
#ifndef CLAVE_CLI_IMAGE_H
#define CLAVE_CLI_IMAGE_H

#include "cli/analysis/chart.h"

typedef enum { IMAGE_SVG, IMAGE_PNG, IMAGE_SVG_IN_HTML } image_format;

/* The heading is optional. */
bool image_draw(const chart *charts, size_t count, const char *heading, image_format format,
                FILE *out);

#endif
