/* The rows of several result files as one array, and groups of them. */
#ifndef CLAVE_CLI_ROWS_H
#define CLAVE_CLI_ROWS_H

#include <jansson.h>
#include <stdbool.h>

/* Appends the rows of a file; of the files that its ranks wrote in its place; of a folder's .json
 * files; or of the files that fit a pattern. Each row gains "machine", its file's; "device"; and
 * "run", which is its label or else its file's name. */
bool rows_load(const char *source, json_t *rows);

/* The path without its rank: "out.rank3.json" gives "out.json". To be freed. */
char *path_without_rank(const char *path);

/* A new array. */
json_t *rows_with_status(const json_t *rows, const char *status);

/* The row's values of `fields`, which end in NULL, as one text. To be freed. */
char *row_key(const json_t *row, const char *const *fields);

/* An object that holds an array of rows under each row_key, in the order of first appearance. */
json_t *rows_group(const json_t *rows, const char *const *fields);

/* Whether the rows that have the field disagree on it. */
bool rows_differ(const json_t *rows, const char *field);

/* The array under `key`, which is made where it is missing. */
json_t *array_at(json_t *object, const char *key);

typedef struct {
    char text[1200];
} row_text;

/* The case, and those settings of its run that are not the defaults. */
row_text row_title(const json_t *row);

#endif
