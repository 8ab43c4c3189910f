/* Runs a BLAS call of clBLAS or CLBlast, and gives that interface's status code. */
#ifndef CLAVE_COMPAT_RUN_H
#define CLAVE_COMPAT_RUN_H

#include "compat/status.h"

int run_blas(const status_table *statuses, clave_call call, const clave_blas_args *args);

#endif
