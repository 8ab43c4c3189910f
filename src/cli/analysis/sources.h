/* The rows of several result files as one array. */
#ifndef CLAVE_CLI_SOURCES_H
#define CLAVE_CLI_SOURCES_H

#include <jansson.h>
#include <stdbool.h>

/* Appends the rows of each source: of a file; of the files that its ranks wrote in its place; of a
 * folder's .json files; or of the files that fit a pattern. A file counts once, however often it is
 * named. Each row gains "machine", its file's; "device"; "file", which is the same for all ranks;
 * and "run", a short name that no other run has. */
bool rows_load(const char *const *sources, size_t count, json_t *rows);

bool has_status(const json_t *row, const char *status);

/* When its run began. Dates sort as text. */
const char *date_of(const json_t *row);

/* Whether it is called ok without a check, as under --no-verify. */
bool is_unverified(const json_t *row);

#endif
