/* A suite's text as tidy lines: continuations joined, comments and quotes dropped, and one space
 * between words. */
#ifndef CLAVE_CLI_LINES_H
#define CLAVE_CLI_LINES_H

#include <stdbool.h>
#include <stddef.h>

/* line_reader reader = {.rest = text}; while (line_next(&reader)) ...; free(reader.line). */
typedef struct {
    const char *rest;
    char *line;
    size_t number; /* of the line in the text on which it starts */
    size_t passed, room;
} line_reader;

/* Moves to the next line that has words; false after the last. */
bool line_next(line_reader *reader);

#endif
