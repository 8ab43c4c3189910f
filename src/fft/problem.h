/* What follows from a clave_fft_problem alone: its shape on each side, and whether it is sound. */
#ifndef CLAVE_FFT_PROBLEM_H
#define CLAVE_FFT_PROBLEM_H

#include <clave/fft.h>

/* The batch is treated as a last axis, which is not transformed. */
enum { FFT_BATCH = CLAVE_FFT_MAX_RANK, FFT_AXES };

/* An array of elements. Axes that are not there have a count of 1. */
typedef struct {
    int64_t counts[FFT_AXES];
    int64_t strides[FFT_AXES];
    bool real, planar;
    int64_t element_bytes;
} fft_array;

/* One side of a completed problem. */
fft_array fft_array_of(const clave_fft_problem *problem, bool output);

int64_t fft_array_elements(const fft_array *array);

/* The bytes from `start` up to `end` hold an array, counting from its element (0, 0, 0). */
typedef struct {
    int64_t start, end;
    bool dense; /* without gaps */
} fft_extent;

fft_extent fft_array_extent(const fft_array *array);

/* Whether an axis has several elements, all in one place. */
bool fft_array_repeats(const fft_array *array);

/* Whether two elements of the array meet; or, with a shift other than 0, an element of the array
 * and one of its copy that far away. */
bool fft_array_overlaps(const fft_array *array, int64_t shift);

#endif
