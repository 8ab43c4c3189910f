/* A program's source: constants written by the host, then fixed files from src/kernels. */
#ifndef CLAVE_RUNTIME_SOURCE_H
#define CLAVE_RUNTIME_SOURCE_H

#include <clave/core.h>

typedef struct {
    const char *files;         /* names without ".cl", in order: "scalar gemm_tile gemm_cpu" */
    clave_precision precision; /* becomes the macro PRECISION, as in 's' */
    const char *prelude;       /* text ahead of the files, or NULL */
} program_spec;

/* A short prelude, built on the stack. */
typedef struct {
    char text[1024];
    size_t length;
} defines;

/* Appends "#define NAME VALUE". Overflow leaves text that fails to build. */
void define(defines *list, const char *name, int64_t value);

/* The whole text, to be freed; NULL after a recorded failure. */
char *source_assemble(const program_spec *spec, clave_status *status);

#endif
