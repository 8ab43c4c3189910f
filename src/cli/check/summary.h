/* What `clave check` found, and its summary: Markdown, to be pasted into a bug report. */
#ifndef CLAVE_CLI_CHECK_SUMMARY_H
#define CLAVE_CLI_CHECK_SUMMARY_H

#include "cli/cases/case.h"

typedef struct {
    json_t *cells;    /* by a kind of routine, then by precision: whether each case passed */
    json_t *failures; /* rows of a result file, by routine and precision */
    size_t cases;
} findings;

findings findings_begin(void);
void findings_release(findings *found);

/* `row` is the case's row of a result file. */
void findings_add(findings *found, const bench_case *c, json_t *row);

/* Whether a case of the same routine and precision has failed. */
bool findings_condemn(const findings *found, const bench_case *c);

/* `machine` is as in a result file. */
void findings_print(const findings *found, const json_t *machine, double seconds, bool complete);

#endif
