/* Result files as they are written: case by case, and complete after each, to survive a kill. */
#ifndef CLAVE_CLI_EXPORT_H
#define CLAVE_CLI_EXPORT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum { EXPORT_JSON, EXPORT_CSV, EXPORT_MARKDOWN, EXPORT_FORMATS } export_format;

typedef struct {
    export_format format;
    const char *path;
    const json_t *machine;
    FILE *file; /* NULL makes every step do nothing */
    bool rewinds;
    size_t rows;
} export_file;

bool export_is_stdout(const char *path);

/* With `kept`, an array of rows, those come first, and the old file stays until they are safe. */
bool export_open(export_file *self, export_format format, const char *path, const json_t *machine,
                 const json_t *kept);

/* The rows of one case, with Clave's first if it is there. */
bool export_add(export_file *self, const json_t *rows);
bool export_close(export_file *self);

#endif
