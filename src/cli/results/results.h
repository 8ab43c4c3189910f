/* Reading a result file (docs/formats.md) back, and checking it. */
#ifndef CLAVE_CLI_RESULTS_H
#define CLAVE_CLI_RESULTS_H

#include <jansson.h>
#include <stdbool.h>

enum { RESULT_FORMAT = 1 };

/* The whole file, to be released with json_decref; NULL with a complaint that names the damage.
 * "machine" is an object and "results" an array of objects. Each of those has the strings routine,
 * precision, case, library, mode and a known status; an ok one has positive seconds, and an array
 * of positive samples. text_field and number_field (json.h) read the rest safely. */
json_t *results_load(const char *path);

#endif
