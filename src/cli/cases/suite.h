/* Suites: text with a sweep on each line, in the words of the command line (docs/formats.md). */
#ifndef CLAVE_CLI_SUITE_H
#define CLAVE_CLI_SUITE_H

#include "cli/cases/sweep.h"

/* Whether `name` is built in. Those differ between CPUs and other devices. */
bool suite_is_built_in(const char *name);

/* The text of a built-in suite, of a file, or of standard input for "-", to be freed; or NULL. */
char *suite_read(const char *name, bool for_cpu);

/* As sweep_each, line after line. A complaint names its line. */
bool suite_each(const char *text, const sweep *outer, case_visitor *visitor);

#endif
