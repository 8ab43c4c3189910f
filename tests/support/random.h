/* Seeded random draws (SplitMix64), the same on every machine. The caller holds the state. */
#ifndef CLAVE_TESTS_RANDOM_H
#define CLAVE_TESTS_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

uint64_t random_bits(uint64_t *state);

/* From low to high, both included. */
int64_t random_between(uint64_t *state, int64_t low, int64_t high);

bool one_in(uint64_t *state, int64_t chances);

/* Uniform in [-1, 1). */
double random_real(uint64_t *state);

#endif
