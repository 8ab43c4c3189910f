/* Running Clave's programs as a user does: from a shell, in a scratch folder, with this build's
 * bin and libexec/clave first on the PATH, and its root in $BUILD. */
#ifndef CLAVE_TESTS_SHELL_H
#define CLAVE_TESTS_SHELL_H

#include "support/device.h"

/* A group's set-up and teardown. */
int enter_scratch(void **state);
int leave_scratch(void **state);

/* What the latest command printed. */
extern char *shell_out, *shell_err;

/* Runs a command, and fails the test unless it exits with `status`. */
void expect_exit(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

void assert_contains(const char *text, const char *part);
void assert_lacks(const char *text, const char *part);

/* `pattern` is an extended regular expression, in which ^ and $ are the ends of the whole text. */
void assert_matches(const char *text, const char *pattern);

#endif
