/* The rows of several result files as one array. */
#ifndef CLAVE_CLI_SOURCES_H
#define CLAVE_CLI_SOURCES_H

#include <jansson.h>
#include <stdbool.h>

/* Appends the rows of a file; of the files that its ranks wrote in its place; of a folder's .json
 * files; or of the files that fit a pattern. Each row gains "machine", its file's; "device"; and
 * "run", which is its label or else its file's name. */
bool rows_load(const char *source, json_t *rows);

#endif
