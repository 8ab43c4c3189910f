/* Warnings on stderr, where two sets of results may not mean what a comparison of them says. */
#ifndef CLAVE_CLI_CAUTIONS_H
#define CLAVE_CLI_CAUTIONS_H

#include <jansson.h>

void warn_of_conditions(const json_t *old_rows, const json_t *new_rows);

#endif
