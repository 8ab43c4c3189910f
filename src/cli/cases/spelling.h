/* Other ways to write a case's words: BLAS's own names, NumPy's types, and what a word processor
 * makes of dashes and spaces. */
#ifndef CLAVE_CLI_SPELLING_H
#define CLAVE_CLI_SPELLING_H

#include "cli/cases/arguments.h"

/* Reads "gemm", "sgemm", "cblas_sgemm", "idamax" or "dznrm2". *routine is NULL for fft, and
 * *precision is 0 where the name has none. No complaint. */
bool routine_spelt(const char *name, const clave_routine_info **routine, char *precision);

/* The choice that `text` stands for, as "float32" does for "s"; else `text`. */
const char *choice_spelt(argument which, const char *text);

/* A comma separates a list's values, but may have been meant as part of one number. False, with a
 * complaint, where no list is written so ("1,024"). Where both readings are likely ("1,5"), *doubt
 * gets a remark, to be freed. */
bool check_commas(argument which, const char *list, char **doubt);

#endif
