/* Libraries that a test makes up, measured in its own process. They compute on the host. */
#ifndef CLAVE_TESTS_STAND_IN_H
#define CLAVE_TESTS_STAND_IN_H

#include "cli/measure/library.h"
#include "support/device.h"

library stand_in(const char *name, bool (*call)(session *s, void *const *data));

/* The one case on a line of a suite. */
bench_case case_of(const char *line);

/* Measures it on each of the libraries. The results keep no samples. */
void measure_stand_ins(const char *line, const measure_settings *settings, library *libraries,
                       size_t count, measurement *results);

#endif
