/* The old clients' flop and byte counts, as the text that their tables hold. */
#ifndef CLAVE_CLI_FORMULA_H
#define CLAVE_CLI_FORMULA_H

/* Evaluates numbers, + - * and brackets. The letter at some place in `letters` stands for the
 * value at that place. */
double formula_value(const char *formula, const char *letters, const double *values);

#endif
