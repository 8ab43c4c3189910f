/* The routines that have a clblast_client_x program: their columns, and their counts of work. */
#ifndef CLAVE_CLI_CLBLAST_ROUTINES_H
#define CLAVE_CLI_CLBLAST_ROUTINES_H

#include "cli/cases/case.h"

typedef struct {
    const char *names;   /* separated by spaces */
    const char *columns; /* the routine's own flags, likewise */
    const char *flops, *elements;
} clblast_routine;

const clblast_routine *clblast_routine_named(const char *name);

double clblast_flops(const clblast_routine *routine, const bench_case *c);
double clblast_bytes(const clblast_routine *routine, const bench_case *c);

/* Whether `word` is one of `words`, which are separated by spaces. */
bool has_word(const char *words, const char *word);

#endif
