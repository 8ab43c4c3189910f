/* Traces among suites. A trace has a line for each call of a program, so lines that ask for the
 * same work are one case, with a count. This goes by the words alone, to be quick on millions. */
#ifndef CLAVE_CLI_CALLS_H
#define CLAVE_CLI_CALLS_H

#include <stdbool.h>

/* No line has a list, and some line is repeated, or several have an alpha that no one types.
 */
bool is_trace(const char *text);

/* Counts on stderr the calls that a trace's comments mark as not replayed, or not as they were. */
void warn_of_unreplayed(const char *text);

typedef struct {
    char key[1024];
    double oddness; /* how far its scalars are from 1, where a replay is safest from overflow */
} call_work;

/* Lines with equal keys differ only in scalars and offsets that leave the work the same. False for
 * a tidy line (lines.h) that is not as a trace writes it. */
bool work_of_call(const char *line, call_work *work);

#endif
