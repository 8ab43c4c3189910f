/* The signatures that CLBlast has beyond those of compat/signatures.h. */
#ifndef CLAVE_COMPAT_CLBLAST_SIGNATURES_H
#define CLAVE_COMPAT_CLBLAST_SIGNATURES_H

#include "compat/signatures.h"

#define SCRATCH(_)
#define QUEUE_PARAMETERS cl_command_queue *queue, cl_event *event

/* clang-format off */
#define AMIN SUM
#define MAX  SUM
#define MIN  SUM
#define HAD(_, T, R)      AXPY(_, T, R) BETA(_, T) VECTOR(_, 2)
#define OMATCOPY(_, T, R) GENERAL(_) ALPHA(_, T) MATRIX(_, 0) MATRIX(_, 1)

#define GEOMETRY(_, name) _(size_t, name, args.convolution.name, (int64_t))
#define WINDOW(_) \
    _(api_mode, mode, args.convolution.flip, is_convolution) \
    GEOMETRY(_, channels) GEOMETRY(_, height) GEOMETRY(_, width) \
    GEOMETRY(_, kernel_h) GEOMETRY(_, kernel_w) GEOMETRY(_, pad_h) GEOMETRY(_, pad_w) \
    GEOMETRY(_, stride_h) GEOMETRY(_, stride_w) GEOMETRY(_, dilation_h) GEOMETRY(_, dilation_w)
#define IM2COL(_, T, R)   WINDOW(_) ARRAY(_, 0) ARRAY(_, 1)
#define COL2IM IM2COL
#define CONVGEMM(_, T, R) WINDOW(_) SIZE(_, n) SIZE(_, batch) ARRAY(_, 0) ARRAY(_, 1) ARRAY(_, 2)

#define LIST(_, T, name)  _(const T *, name, name, )
#define LISTED(_, slot)   BUFFER(_, slot) _(const size_t *, offsets##slot, offsets[slot], ) \
                          LD(_, slot)
#define STRIDED(_, slot)  MATRIX(_, slot) \
                          _(size_t, stride##slot, args.operands[slot].batch_stride, (int64_t))
#define AXPY_BATCHED(_, T, R) \
    SIZE(_, n) LIST(_, T, alphas) LISTED(_, 0) LISTED(_, 1) SIZE(_, batch)
#define GEMM_BATCHED(_, T, R) \
    PRODUCT(_) LIST(_, T, alphas) LISTED(_, 0) LISTED(_, 1) LIST(_, T, betas) LISTED(_, 2) \
    SIZE(_, batch)
#define GEMM_STRIDED_BATCHED(_, T, R) \
    PRODUCT(_) ALPHA(_, T) STRIDED(_, 0) STRIDED(_, 1) BETA(_, T) STRIDED(_, 2) SIZE(_, batch)

/* gemm without its scalars and buffers, for the size of its scratch buffer. */
#define GEMM_LAYOUTS(_) \
    PRODUCT(_) OFFSET(_, 0) LD(_, 0) OFFSET(_, 1) LD(_, 1) OFFSET(_, 2) LD(_, 2)
/* clang-format on */

#endif
