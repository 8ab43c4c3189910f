/* Numbers as users type them, and quantities as they like to read them. */
#ifndef CLAVE_CLI_TEXT_H
#define CLAVE_CLI_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Each reads a number at *cursor and moves past it. Integers take K, M and G, as powers of 1024. */
bool scan_integer(const char **cursor, int64_t *value);
bool scan_real(const char **cursor, double *value);

/* The whole of `text` is a number from `low` to `high`, or a complaint names `flag`. */
bool parse_integer(const char *flag, const char *text, int64_t low, int64_t high, int64_t *value);
bool parse_real(const char *flag, const char *text, double low, double high, double *value);

typedef struct {
    char text[64];
} short_text;

/* Choices are written "col|row". Any letter case will do, and any start that only one has. */
bool parse_choice(const char *flag, const char *text, const char *choices, int64_t *index);
bool find_choice(const char *text, const char *choices, int64_t *index); /* whole; no complaint */
short_text choice_at(const char *choices, int64_t index);                /* "" past the last */

/* Takes the next item of a list with commas; false after the last. "" is one empty item. */
bool next_item(const char **list, short_text *item);

/* Turns typographic dashes, quotes and spaces into ASCII's, in place. Gives the new length. */
size_t make_plain(char *text);

short_text format_seconds(double seconds); /* "12.3 us" */
short_text format_bytes(double bytes);     /* "1.5 GiB" */
short_text format_real(double value);      /* the fewest digits that read back exactly */

/* Prints `ahead`, and then `text` as one word for a POSIX shell. */
void print_quoted(FILE *out, const char *ahead, const char *text);

#endif
