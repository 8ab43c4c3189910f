/* What the FFT peers share: saying what they lack, and finding their data. */
#ifndef CLAVE_CLI_PEERS_TRANSFORM_H
#define CLAVE_CLI_PEERS_TRANSFORM_H

#include "cli/measure/library.h"

enum {
    HAS_PLANAR = 1 << 0,
    HAS_OFFSETS = 1 << 1,
    HAS_NEGATIVE_STRIDES = 1 << 2,
    HAS_CALLBACKS = 1 << 3,
    HAS_SCALE = 1 << 4 /* a peer without it runs unscaled */
};

/* Whether the case needs no more than `features`; else it is unsupported. */
bool transform_within(session *s, unsigned features);

/* Of element 0, where `data` holds addresses. `part` 1 is a planar side's imaginary one. */
char *transform_address(const bench_case *c, void *const *data, int side, int part);

#endif
