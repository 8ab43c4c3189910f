/* Data in which every term counts. Among random numbers, the rounding of a long sum hides a few
 * missing terms, and a search that skips a part is usually right by luck. Small whole numbers add
 * up exactly in any order, so there the result must be exact. */
#ifndef CLAVE_CLI_CENSUS_H
#define CLAVE_CLI_CENSUS_H

#include "cli/measure/workload.h"

int census_rounds(const bench_case *c);

/* Replaces the workload's input. A routine that has no long sums gets other random data. */
void census_draw(workload *w, int round);

#endif
