/* Splits a transform into passes, by an estimate of their time. */
#ifndef CLAVE_FFT_SPLIT_H
#define CLAVE_FFT_SPLIT_H

#include "fft/limits.h"
#include "fft/pass.h"

typedef struct {
    /* The passes' lengths, in order of rising step. They multiply to the transform's length, or
     * else to that of a convolution that stands in for it. None where nothing fits. */
    int64_t factors[FFT_MAX_FACTORS];
    bool convolution;
    double cost; /* in copies of the data */
} fft_split;

/* For `lines` transforms, whose points lie `stride` apart with other lines between them,
 * or are adjacent where that is 0. */
fft_split fft_choose_split(const fft_limits *limits, int64_t length, int64_t lines, int64_t stride);

/* The on-chip transform that serves a line: its own length, or a convolution's. That is one
 * point shorter by Rader's method, and twice as long by Bluestein's. */
int64_t fft_size_for(const fft_limits *limits, int64_t length);

#endif
