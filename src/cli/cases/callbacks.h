/* What --callbacks fuses into an FFT: multiplications by powers of two, which are exact, and whose
 * absence shows. Clave and clFFT take the same source. */
#ifndef CLAVE_CLI_CALLBACKS_H
#define CLAVE_CLI_CALLBACKS_H

#include "cli/cases/case.h"

#define CALLBACK_NAME(side) ((side) == 0 ? "bench_load" : "bench_store")

typedef struct {
    char text[512];
} callback_text;

/* Side 0 loads and side 1 stores. */
bool has_callback(const bench_case *c, int side);
callback_text callback_source(const bench_case *c, int side);

/* What they multiply the result by, together. */
double callback_factor(const bench_case *c);

#endif
