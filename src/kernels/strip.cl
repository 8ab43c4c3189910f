/* The unit of the CPU's level-3 kernels: STRIP scalars in two vector registers of LANES reals.
 * Complex scalars keep their real parts in the first register and imaginary ones in the second. */

#define STRIP (IS_COMPLEX ? LANES : 2 * LANES)

typedef REALS(LANES) lanes;

typedef struct {
    lanes first, second;
} strip;

#define ZERO_STRIP ((strip){(real)0, (real)0})

/* sum + factor x */
INLINE strip add_product(strip sum, scalar factor, strip x) {
#if IS_COMPLEX
    return (strip){factor.x * x.first + (sum.first - factor.y * x.second),
                   factor.x * x.second + (sum.second + factor.y * x.first)};
#else
    return (strip){factor * x.first + sum.first, factor * x.second + sum.second};
#endif
}

INLINE strip strip_sum(strip x, strip y) {
    return (strip){x.first + y.first, x.second + y.second};
}

/* As `scaled` does for one scalar. */
INLINE strip scaled_strip(scalar factor, strip x) {
    return is_zero(factor - from_real(1)) ? x : add_product(ZERO_STRIP, factor, x);
}

/* To and from STRIP adjacent elements. */
INLINE strip load_strip(global const stored *data) {
#if IS_HALF
    global const half *from = (global const half *)data;
    return (strip){PASTE(vload_half, LANES)(0, from), PASTE(vload_half, LANES)(1, from)};
#else
    lanes low = PASTE(vload, LANES)(0, (global const real *)data);
    lanes high = PASTE(vload, LANES)(1, (global const real *)data);
    if (IS_COMPLEX)
        return (strip){(lanes)(low.even, high.even), (lanes)(low.odd, high.odd)};
    return (strip){low, high};
#endif
}

INLINE void store_strip(global stored *data, strip x) {
#if IS_HALF
    PASTE(vstore_half, LANES)(x.first, 0, (global half *)data);
    PASTE(vstore_half, LANES)(x.second, 1, (global half *)data);
#else
    strip out = x;
    if (IS_COMPLEX) {
        out.first.even = x.first.lo;
        out.first.odd = x.second.lo;
        out.second.even = x.first.hi;
        out.second.odd = x.second.hi;
    }
    PASTE(vstore, LANES)(out.first, 0, (global real *)data);
    PASTE(vstore, LANES)(out.second, 1, (global real *)data);
#endif
}

/* One scalar of the strip whose reals start at `parts`, in any address space. */
#if IS_COMPLEX
#define LANE(parts, lane) ((scalar)((parts)[lane], (parts)[LANES + (lane)]))
#else
#define LANE(parts, lane) ((parts)[lane])
#endif

typedef union {
    strip whole;
    real parts[2 * LANES];
} open_strip;

/* From `count` elements at any distance. The last one fills the lanes that remain. */
INLINE strip gather_strip(global const stored *data, long stride, int count) {
    open_strip x;
    UNROLL
    for (int lane = 0; lane < STRIP; lane++) {
        scalar element = load(data, min(lane, count - 1) * stride);
        x.parts[lane] = real_part(element);
#if IS_COMPLEX
        x.parts[LANES + lane] = element.y;
#endif
    }
    return x.whole;
}
