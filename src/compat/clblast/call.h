/* CLBlast's types and options, as signatures.h and entry.h ask for them. */
#ifndef CLAVE_COMPAT_CLBLAST_CALL_H
#define CLAVE_COMPAT_CLBLAST_CALL_H

#include "compat/clblast/signatures.h"
#include "compat/entry.h"

#include <clave/routines.h>
#include <clblast_c.h>

typedef CLBlastLayout api_layout;
typedef CLBlastTranspose api_transpose;
typedef CLBlastSide api_side;
typedef CLBlastTriangle api_uplo;
typedef CLBlastDiagonal api_diagonal;
typedef CLBlastKernelMode api_mode;
typedef size_t api_increment;

/* CLBlast tests each option for one value, and so takes any unknown value for the other. */
static inline clave_layout layout_of(api_layout layout) {
    return layout == CLBlastLayoutRowMajor ? CLAVE_ROW_MAJOR : CLAVE_COLUMN_MAJOR;
}

static inline clave_transpose transpose_of(api_transpose transpose) {
    if (transpose == CLBlastTransposeNo)
        return CLAVE_NO_TRANSPOSE;
    return transpose == CLBlastTransposeConjugate ? CLAVE_CONJUGATE_TRANSPOSE : CLAVE_TRANSPOSE;
}

static inline clave_side side_of(api_side side) {
    return side == CLBlastSideLeft ? CLAVE_LEFT : CLAVE_RIGHT;
}

/* What an unknown triangle is taken for depends on the rest of the call: see call.c. */
static inline clave_uplo uplo_of(api_uplo uplo) {
    return either(uplo, CLBlastTriangleUpper, CLAVE_UPPER, CLBlastTriangleLower, CLAVE_LOWER);
}

static inline bool is_unit(api_diagonal diagonal) {
    return diagonal == CLBlastDiagonalUnit;
}

static inline bool is_convolution(api_mode mode) {
    return mode == CLBlastKernelModeConvolution;
}

typedef struct {
    clave_blas_args args;
    const void *alphas, *betas; /* these three list a batch, member by member */
    const size_t *offsets[3];
    cl_command_queue *queue;
    cl_event *event;
} api_call;

#define QUEUE_FIELDS .queue = queue, .event = event

CLBlastStatusCode api_run(api_call *call);

#endif
