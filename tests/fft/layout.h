/* The tests' own reading of a problem's layout, and random layouts. */
#ifndef CLAVE_TESTS_FFT_LAYOUT_H
#define CLAVE_TESTS_FFT_LAYOUT_H

#include <clave.h>

enum { AXES = CLAVE_FFT_MAX_RANK + 1 }; /* the batch is the last */

typedef struct {
    int64_t counts[AXES], strides[AXES];
    int64_t elements;
    int64_t least, greatest; /* indices, from that of the first element */
    int parts;               /* 1 for real data, 2 for complex */
    bool planar;
} side;

bool is_real_problem(const clave_fft_problem *problem);
bool is_double_problem(const clave_fft_problem *problem);

side side_of(const clave_fft_problem *problem, bool output);

/* The index of the element that is number `element` in packed order. */
int64_t index_of(const side *s, int64_t element);

/* Draws strides (in any order, with gaps, negative), planar storage, placement and scales. */
void draw_layout(uint64_t *seed, clave_fft_problem *problem);

/* Makes a problem complex, real to complex or complex to real, in single or double precision. */
enum { KINDS = 6 };
void set_kind(clave_fft_problem *problem, int64_t kind);

/* Whether the length has no prime factor above 13. */
bool is_smooth(int64_t length);

#endif
