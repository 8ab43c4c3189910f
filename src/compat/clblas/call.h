/* clBLAS's types and options, as signatures.h and entry.h ask for them. */
#ifndef CLAVE_COMPAT_CLBLAS_CALL_H
#define CLAVE_COMPAT_CLBLAS_CALL_H

#include "compat/entry.h"

#include <clBLAS.h>
#include <clave/routines.h>

typedef clblasOrder api_layout;
typedef clblasTranspose api_transpose;
typedef clblasSide api_side;
typedef clblasUplo api_uplo;
typedef clblasDiag api_diagonal;
typedef int api_increment;

static inline clave_layout layout_of(api_layout layout) {
    return either(layout, clblasRowMajor, CLAVE_ROW_MAJOR, clblasColumnMajor, CLAVE_COLUMN_MAJOR);
}

/* Where clBLAS computes with an unknown option, it takes it for the transpose, the lower triangle,
 * or row-major order. */
static inline clave_transpose transpose_of(api_transpose transpose) {
    return transpose > clblasConjTrans ? CLAVE_TRANSPOSE : (clave_transpose)transpose;
}

static inline clave_side side_of(api_side side) {
    return either(side, clblasLeft, CLAVE_LEFT, clblasRight, CLAVE_RIGHT);
}

static inline clave_uplo uplo_of(api_uplo uplo) {
    return uplo == clblasUpper ? CLAVE_UPPER : CLAVE_LOWER;
}

static inline bool is_unit(api_diagonal diagonal) {
    return diagonal == clblasUnit;
}

typedef struct {
    clave_blas_args args;
    cl_mem scratch; /* unused: Clave has its own workspace */
    cl_uint queue_count, wait_count;
    cl_command_queue *queues;
    const cl_event *wait_list;
    cl_event *events;
} api_call;

#define SCRATCH(_) _(cl_mem, scratch, scratch, )
#define QUEUE_PARAMETERS                                                                           \
    cl_uint queue_count, cl_command_queue *queues, cl_uint wait_count, const cl_event *wait_list,  \
        cl_event *events
#define QUEUE_FIELDS                                                                               \
    .queue_count = queue_count, .queues = queues, .wait_count = wait_count,                        \
    .wait_list = wait_list, .events = events

clblasStatus api_run(api_call *call);

#endif
