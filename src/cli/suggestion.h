/* The candidate that a mistyped word most resembles:
 *
 *     suggestion near = {.word = word};
 *     for (...) suggest(&near, name);
 *     return complain_unknown("routine", &near);
 */
#ifndef CLAVE_CLI_SUGGESTION_H
#define CLAVE_CLI_SUGGESTION_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *word;
    const char *best; /* NULL while nothing is close */
    size_t distance;
} suggestion;

void suggest(suggestion *near, const char *candidate);
bool complain_unknown(const char *what, const suggestion *near);

#endif
