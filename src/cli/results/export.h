/* Result files as they are written: case by case, and complete after each, to survive a kill. */
#ifndef CLAVE_CLI_EXPORT_H
#define CLAVE_CLI_EXPORT_H

#include "cli/user_file.h"

#include <jansson.h>
#include <stdio.h>

typedef enum { EXPORT_JSON, EXPORT_CSV, EXPORT_MARKDOWN, EXPORT_FORMATS } export_format;

typedef struct {
    export_format format;
    user_file file; /* while it is not claimed, every step does nothing */
    const json_t *machine, *kept;
    FILE *out; /* the text of the step at hand */
    size_t rows;
    bool is_begun;
} export_file;

bool export_is_stdout(const char *path);

bool export_claim(export_file *self, export_format format, const char *path);

/* `kept` is NULL, or an array of rows that come first. A file that has contents keeps them until
 * there are rows to replace them with. Both arguments must outlive the export. */
bool export_start(export_file *self, const json_t *machine, const json_t *kept);

/* The rows of one case, with Clave's first if it is there; NULL for none. */
bool export_add(export_file *self, const json_t *rows);
bool export_close(export_file *self);

#endif
