/* CUDA, through its driver library, whose interface outlives the toolkit's versions. */
#ifndef CLAVE_CLI_PEERS_CUDA_H
#define CLAVE_CLI_PEERS_CUDA_H

#include "cli/measure/library.h"

/* Makes current the card that `device` is, or else the first. Then gives the peer's version, which
 * `get_property` tells, and the card's name. */
bool cuda_start(library *self, const bench_device *device, int (*get_property)(int, int *));

#endif
