/* What the kernels that stream through memory share: views, and `wide`, which is LANES elements.
 * A CPU fills a vector register with them, in groups of one work-item. Elsewhere LANES is 1, and
 * the GROUP work-items of a group take neighbouring elements. Each keeps DEPTH loads in flight. */

/* As kernel_view in stream.h. */
typedef struct {
    long offset, rows, cols;
    long row_stride, col_stride, batch_stride;
    long row_curve, col_curve;
    long below, above;
    long conjugate, hermitian;
} view;

INLINE long triangular(long n) {
    return n * (n + 1) >> 1;
}

INLINE long row_start(view v, long i) {
    return i * v.row_stride + v.row_curve * triangular(i);
}

INLINE long col_start(view v, long j) {
    return j * v.col_stride + v.col_curve * triangular(j);
}

INLINE scalar vector_element(global const stored *data, view v, long i) {
    return conjugate_if(v.conjugate, load(data, v.offset + i * v.row_stride));
}

#if LANES == 1
typedef scalar wide;
#else
typedef REALS(WIDTH) wide;
#endif
typedef wide __attribute__((aligned(sizeof(real)))) unaligned_wide;

#if LANES == 1
/* The first `count` of LANES elements, `stride` apart. The rest are zero, or are not stored. */
INLINE wide load_wide(global const stored *data, long at, long stride, long count) {
    return count > 0 ? load(data, at) : ZERO;
}

INLINE void store_wide(global stored *data, long at, long stride, long count, wide x) {
    if (count > 0)
        store(data, at, x);
}

INLINE wide spread(scalar x) {
    return x;
}

INLINE scalar sum_lanes(wide x) {
    return x;
}
#else
typedef union {
    wide all;
    scalar each[LANES];
} lanes;

/* Out of line: it is rare, and copies of it would slow the compiler. */
static __attribute__((noinline)) wide gather(global const stored *data, long at, long stride,
                                             long count) {
    lanes x;
    for (int i = 0; i < LANES; i++)
        x.each[i] = i < count ? load(data, at + i * stride) : ZERO;
    return x.all;
}

static __attribute__((noinline)) void scatter(global stored *data, long at, long stride, long count,
                                              wide all) {
    lanes x = {all};
    for (int i = 0; i < LANES && i < count; i++)
        store(data, at + i * stride, x.each[i]);
}

INLINE wide load_wide(global const stored *data, long at, long stride, long count) {
    if (stride != 1 || count < LANES)
        return gather(data, at, stride, count);
#if IS_HALF
    return PASTE(vload_half, WIDTH)(0, (global const half *)(data + at));
#else
    return *(global const unaligned_wide *)(data + at);
#endif
}

INLINE void store_wide(global stored *data, long at, long stride, long count, wide x) {
    if (stride != 1 || count < LANES)
        scatter(data, at, stride, count, x);
    else
#if IS_HALF
        PASTE(PASTE(vstore_half, WIDTH), _rte)(x, 0, (global half *)(data + at));
#else
        *(global unaligned_wide *)(data + at) = x;
#endif
}

INLINE wide spread(scalar x) {
    lanes wanted;
    UNROLL
    for (int i = 0; i < LANES; i++)
        wanted.each[i] = x;
    return wanted.all;
}

INLINE scalar sum_lanes(wide all) {
    lanes x = {all};
    UNROLL
    for (int span = LANES / 2; span > 0; span /= 2) {
        UNROLL
        for (int i = 0; i < span; i++)
            x.each[i] += x.each[i + span];
    }
    return x.each[0];
}
#endif

#define WIDE_ZERO ((wide)((real)0))

#if IS_COMPLEX
INLINE wide conjugate_wide_if(bool wanted, wide x) {
    return x * spread((scalar)((real)1, (real)(wanted ? -1 : 1)));
}

INLINE wide multiply_wide(wide a, wide b) {
    wide crossed, b_real = b, b_imaginary = b;
    crossed.even = a.odd;
    crossed.odd = a.even;
    b_real.odd = b.even;
    b_imaginary.even = b.odd;
    return a * b_real - crossed * conjugate_wide_if(true, b_imaginary);
}

/* A real factor scales each part alone, so that an infinite part does not spoil the other. */
INLINE scalar scale(scalar factor, scalar x) {
    return factor.y == 0 ? factor.x * x : multiply(factor, x);
}

INLINE wide scale_wide(scalar factor, wide x) {
    return factor.y == 0 ? factor.x * x : multiply_wide(x, spread(factor));
}
#else
INLINE wide conjugate_wide_if(bool wanted, wide x) {
    return x;
}

INLINE wide multiply_wide(wide a, wide b) {
    return a * b;
}

INLINE scalar scale(scalar factor, scalar x) {
    return factor * x;
}

INLINE wide scale_wide(scalar factor, wide x) {
    return factor * x;
}
#endif

/* Elements of a column from (i, j) down. `data` points at the matrix. */
INLINE wide load_down(global const stored *data, view v, long i, long j, long count) {
    long at = i * v.row_stride + j * v.col_stride;
    wide x = LANES > 1 && v.row_stride == 0 && count >= LANES
                 ? spread(load(data, at))
                 : load_wide(data, at, v.row_stride, count);
    return conjugate_wide_if(v.conjugate, x);
}
