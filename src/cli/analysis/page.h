/* The report as one HTML page, which needs no other file and runs no script. */
#ifndef CLAVE_CLI_PAGE_H
#define CLAVE_CLI_PAGE_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* The rows are as plot_make takes them. */
bool page_write(const json_t *rows, const char *title, FILE *out);

#endif
