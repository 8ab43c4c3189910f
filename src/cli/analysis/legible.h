/* Users' text, made fit for a page or a plot. Each function gives a new text, to be freed. */
#ifndef CLAVE_CLI_LEGIBLE_H
#define CLAVE_CLI_LEGIBLE_H

#include <jansson.h>

/* UTF-8 that XML allows, on one line. A byte that is not UTF-8 is read as Latin-1. */
char *legible(const char *text);

/* That, without its middle where it has more than `most` characters. */
char *shortened(const char *text, size_t most);

/* That, broken at spaces into lines of `width` bytes or so. */
char *wrapped(const char *text, size_t width);

/* The text itself, with a number if `given`, an object that starts empty, has seen it before. */
char *distinct(const char *text, json_t *given);

#endif
