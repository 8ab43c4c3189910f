/* The host's side of strip.cl. */
#ifndef CLAVE_BLAS_STRIP_H
#define CLAVE_BLAS_STRIP_H

#include "blas/scalar.h"

/* The kernels' STRIP: the scalars that fill two vector registers. */
static inline int64_t strip_length(const device_facts *facts, clave_precision precision) {
    return 2 * (int64_t)facts->vector_bytes / scalar_bytes(precision);
}

static inline void define_lanes(program_spec *spec, const device_facts *facts,
                                clave_precision precision) {
    define(spec, "LANES", facts->vector_bytes / scalar_bytes(real_precision(precision)));
}

#endif
