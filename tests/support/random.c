#include "support/random.h"

uint64_t random_bits(uint64_t *state) {
    uint64_t x = *state += UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

int64_t random_between(uint64_t *state, int64_t low, int64_t high) {
    return low + (int64_t)(random_bits(state) % (uint64_t)(high - low + 1));
}

bool one_in(uint64_t *state, int64_t chances) {
    return random_between(state, 1, chances) == 1;
}

double random_real(uint64_t *state) {
    return (double)(random_bits(state) >> 11) * 0x1p-52 - 1;
}
