/* What the kernels that stream through memory share: `wide`, which is LANES elements.
 * On the cpu path, GROUP is 1, and a wide fills a vector register from anywhere. In larger groups,
 * work-items take neighbouring wides, and LANES exceeds 1 only where all are whole and aligned.
 * A work-item keeps DEPTH loads in flight. */

#if LANES == 1
typedef scalar wide;
#else
typedef REALS(WIDTH) wide;
#endif
#define WIDE_ZERO ((wide)((real)0))

typedef union {
    wide all;
    scalar each[LANES];
} lanes;

#if GROUP == 1
typedef wide __attribute__((aligned(sizeof(real)))) wide_in_memory;
#else
typedef wide IN_BUFFER wide_in_memory;
typedef uint4 IN_BUFFER bits_in_memory;
#endif

/* vload_half8 would not promise the alignment that one load of 16 bytes needs. */
INLINE wide load_whole(global const stored *data) {
#if !IS_HALF
    return *(global const wide_in_memory *)data;
#elif LANES == 1
    return load(data, 0);
#elif GROUP == 1
    wide x;
    LOAD_HALVES(WIDTH, x, data);
    return x;
#else
    uint4 bits = *(global const bits_in_memory *)data;
    return vload_half8(0, (const half *)&bits);
#endif
}

INLINE void store_whole(global stored *data, wide x) {
#if !IS_HALF
    *(global wide_in_memory *)data = x;
#elif LANES == 1
    store(data, 0, x);
#elif GROUP == 1
    STORE_HALVES(WIDTH, x, data);
#else
    uint4 bits;
    vstore_half8(x, 0, (half *)&bits);
    *(global bits_in_memory *)data = bits;
#endif
}

/* Out of line: they are rare, and copies of them would slow the compiler. */
#if GROUP == 1
OUT_OF_LINE wide gather(global const stored *data, long stride, int count) {
    lanes x;
    for (int i = 0; i < LANES; i++)
        x.each[i] = i < count ? load(data, i * stride) : ZERO;
    return x.all;
}

OUT_OF_LINE void scatter(global stored *data, long stride, int count, wide all) {
    lanes x = {all};
    for (int i = 0; i < LANES && i < count; i++)
        store(data, i * stride, x.each[i]);
}
#endif

/* The first `count` of LANES elements, `stride` apart. The rest are zero, or are not stored. */
INLINE wide load_wide(global const stored *data, long at, long stride, int count) {
#if GROUP == 1
    if (stride != 1 || count < LANES)
        return gather(data + at, stride, count);
#endif
    return count > 0 ? load_whole(data + at) : WIDE_ZERO;
}

INLINE void store_wide(global stored *data, long at, long stride, int count, wide x) {
#if GROUP == 1
    if (stride != 1 || count < LANES) {
        scatter(data + at, stride, count, x);
        return;
    }
#endif
    if (count > 0)
        store_whole(data + at, x);
}

INLINE wide spread(scalar x) {
    lanes wanted;
    UNROLL
    for (int i = 0; i < LANES; i++)
        wanted.each[i] = x;
    return wanted.all;
}

INLINE scalar sum_lanes(wide x) {
    return PASTE(FOLD_, LANES)(x);
}

#if IS_COMPLEX
INLINE wide conjugate_wide_if(bool wanted, wide x) {
    return x * spread((scalar)((real)1, (real)(wanted ? -1 : 1)));
}

INLINE wide multiply_add_wide(wide a, wide b, wide c) {
    wide crossed, b_real = b, b_imaginary = b;
    crossed.even = a.odd;
    crossed.odd = a.even;
    b_real.odd = b.even;
    b_imaginary.even = -b.odd;
    return a * b_real + (crossed * b_imaginary + c);
}

/* As `scaled` does for one scalar. */
INLINE wide scale_wide(scalar factor, wide x) {
    return factor.y == 0 ? factor.x * x : multiply_add_wide(x, spread(factor), -WIDE_ZERO);
}
#else
INLINE wide conjugate_wide_if(bool wanted, wide x) {
    return x;
}

INLINE wide multiply_add_wide(wide a, wide b, wide c) {
    return a * b + c;
}

INLINE wide scale_wide(scalar factor, wide x) {
    return factor * x;
}
#endif

/* Adding -0 changes nothing, so it costs nothing. */
INLINE wide multiply_wide(wide a, wide b) {
    return multiply_add_wide(a, b, -WIDE_ZERO);
}

/* Elements of a column from (i, j) down. `data` points at the matrix. */
INLINE wide load_down(global const stored *data, view v, long i, long j, int count) {
    long at = i * v.row_stride + j * v.col_stride;
    wide x = LANES > 1 && v.row_stride == 0 && count >= LANES
                 ? spread(load(data, at))
                 : load_wide(data, at, v.row_stride, count);
    return conjugate_wide_if(v.conjugate, x);
}
