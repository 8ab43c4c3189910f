/* The values of the old clients' flags, and the syntax of Boost's program options. */
#ifndef CLAVE_CLI_OPTIONS_H
#define CLAVE_CLI_OPTIONS_H

#include "cli/flags.h"

#include <stdint.h>

typedef struct {
    bool given;
    const char *text; /* as typed, else the default */
    int64_t number;   /* of an "N"; the place of a choice */
    double real;      /* of an "X" */
} option_value;

/* Reads `text` by the name of the flag's value: "N" is a count, "X" a number, "a|b" a choice, and
 * anything else is text. */
bool option_read(const flag *entry, const char *text, option_value *value);

/* Fills a value for each of `flags`. Long names may be cut short, switches may be grouped, plain
 * words are ignored, and no flag may come twice. */
bool boost_parse(const flag *flags, size_t count, int argc, char **argv, option_value *values);

/* Returns EXIT_SUCCESS. */
int boost_help(const char *program, const flag *flags, size_t count);

#endif
