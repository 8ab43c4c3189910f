/* Telling result rows apart, and gathering those that belong together. */
#ifndef CLAVE_CLI_GROUPS_H
#define CLAVE_CLI_GROUPS_H

#include "cli/json.h"

#include <stdbool.h>

/* The fields that tell one row of a file from another, up to NULL. */
extern const char *const row_identity[];

/* A new array. */
json_t *rows_with_status(const json_t *rows, const char *status);

/* The row's values of `fields`, which end in NULL, as one text. To be freed. */
char *row_key(const json_t *row, const char *const *fields);

/* An object that holds an array of rows under each row_key, in the order of first appearance. */
json_t *rows_group(const json_t *rows, const char *const *fields);

/* Whether the rows that have the field disagree on it. */
bool rows_differ(const json_t *rows, const char *field);

typedef struct {
    char text[1200];
} row_text;

/* The case, and those settings of its run that are not the defaults. */
row_text row_title(const json_t *row);

#endif
