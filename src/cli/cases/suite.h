/* Suites: text with a sweep on each line, in the words of the command line (docs/formats.md). */
#ifndef CLAVE_CLI_SUITE_H
#define CLAVE_CLI_SUITE_H

#include "cli/cases/sweep.h"

/* Whether `name` is built in. Those differ between CPUs and other devices. */
bool suite_is_built_in(const char *name);

/* The text of a built-in suite, of a file, or of standard input for "-", to be freed; or NULL. */
char *suite_read(const char *name, bool for_cpu);

typedef struct {
    char *words;
    size_t number, calls;
    double oddness; /* see calls.h */
} suite_line;

/* Its different lines, in the order in which they first come. */
typedef struct {
    suite_line *lines;
    size_t count;
    bool is_trace;
} suite_lines;

/* Release the suite even after a failure. */
bool suite_parse(const char *text, suite_lines *self);
void suite_release(suite_lines *self);

/* As sweep_each, line after line. A complaint names its line. */
bool suite_walk(const suite_lines *self, const sweep *outer, case_visitor *visitor);

/* Parses, walks and releases. */
bool suite_each(const char *text, const sweep *outer, case_visitor *visitor);

#endif
