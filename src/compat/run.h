/* Runs a BLAS call of clBLAS or CLBlast, and gives that interface's status code. */
#ifndef CLAVE_COMPAT_RUN_H
#define CLAVE_COMPAT_RUN_H

#include "compat/status.h"

/* What an original computes in this call, where reference BLAS would not. */
typedef struct {
    bool short_lines[CLAVE_MAX_OPERANDS]; /* any leading dimension will do for this operand */
    bool backward;                        /* a search runs from the vector's far end */
} leniency;

int run_blas(const status_table *statuses, clave_call call, clave_blas_args args, leniency allowed);

/* For a call that the drop-in refuses by itself: see refuse. */
int refuse_routine(const clave_blas_args *args, int code, const char *cause);

#endif
