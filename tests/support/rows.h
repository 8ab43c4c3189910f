/* Reading back what `clave bench` wrote. */
#ifndef CLAVE_TESTS_CLI_ROWS_H
#define CLAVE_TESTS_CLI_ROWS_H

#include "cli/json.h"
#include "support/shell.h"

/* As little measuring as gives a row. */
#define QUICK "clave bench --no-roofline --samples 2 --calls 2 "

/* Loads a result file in place of the one before, and gives its number of rows. */
size_t load_rows(const char *path);
const json_t *row(size_t index);
const json_t *machine(void);

void assert_row(size_t index, const char *library, const char *status);

/* A group's teardown, in place of leave_scratch. */
int forget_rows(void **state);

#endif
