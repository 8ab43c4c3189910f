/* BLAS by its classic names and arguments: the table of routines, and one call that runs any of
 * them by turning leading dimensions, increments and options into views. */
#ifndef CLAVE_ROUTINES_H
#define CLAVE_ROUTINES_H

#include "blas.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { CLAVE_NO_TRANSPOSE, CLAVE_TRANSPOSE, CLAVE_CONJUGATE_TRANSPOSE } clave_transpose;
typedef enum { CLAVE_LEFT, CLAVE_RIGHT } clave_side;

#ifdef __cplusplus
}
#endif
#endif
