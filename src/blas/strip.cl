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

/* Read part by part, a factor is broadcast straight from memory and needs no spare register. */
INLINE strip add_packed_product(strip sum, global const scalar *factor, strip x) {
#if IS_COMPLEX
    global const real *parts = (global const real *)factor;
    return add_product(sum, (scalar)(parts[0], parts[1]), x);
#else
    return add_product(sum, *factor, x);
#endif
}

INLINE strip strip_sum(strip x, strip y) {
    return (strip){x.first + y.first, x.second + y.second};
}

INLINE void foresee(global const void *data) {
    FORESEE(data);
}

/* Functions that end in _as take a type as load_as does, and count strides in bytes. */
#define VECTOR(type) PASTE(type, LANES)
typedef VECTOR(ushort) __attribute__((aligned(1))) bfloat_lanes;
/* PoCL cuts a vstore into pieces, which a later load must wait for. */
typedef lanes __attribute__((aligned(1))) lanes_anywhere;

INLINE lanes load_lanes_as(int type, global const char *from) {
#if HAS_NARROW_TYPES
    if (type == 'h') {
        lanes x;
        LOAD_HALVES(LANES, x, from);
        return x;
    }
    if (type == 'b')
        return VECTOR(as_float)(VECTOR(convert_uint)(*(global const bfloat_lanes *)from) << 16);
    if (type == 'o')
        return VECTOR(convert_float)(VECTOR(vload)(0, from));
#endif
    return *(global const lanes_anywhere *)from;
}

INLINE void store_lanes_as(int type, global char *to, lanes x) {
#if HAS_NARROW_TYPES
    if (type == 'h')
        STORE_HALVES(LANES, x, to);
    else if (type == 'b')
        *(global bfloat_lanes *)to = VECTOR(convert_ushort)(BFLOAT_BITS(VECTOR(as_uint)(x)));
    else if (type == 'o')
        VECTOR(vstore)(PASTE(VECTOR(convert_char), _sat_rte)(x), 0, to);
    else
#endif
        *(global lanes_anywhere *)to = x;
}

INLINE lanes lane_numbers(void) {
    const real numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return VECTOR(vload)(0, numbers);
}

/* Copies fewer bytes than a strip has, in a piece for each bit of their number. */
typedef uint uint1;
#define COPY_PIECE(words, to, space, from, bytes)                                                  \
    if ((bytes)&4 * words && 4 * words >= sizeof(real) && 4 * words < sizeof(strip)) {             \
        typedef PASTE(uint, words) __attribute__((aligned(1))) piece;                              \
        int at = (bytes) & -8 * words;                                                             \
        *(global piece *)((global char *)(to) + at) = *(space piece *)((space char *)(from) + at); \
    }
#define COPY_SHORT(to, space, from, bytes)                                                         \
    do {                                                                                           \
        COPY_PIECE(16, to, space, from, bytes)                                                     \
        COPY_PIECE(8, to, space, from, bytes)                                                      \
        COPY_PIECE(4, to, space, from, bytes)                                                      \
        COPY_PIECE(2, to, space, from, bytes)                                                      \
        COPY_PIECE(1, to, space, from, bytes)                                                      \
    } while (0)

/* From and to STRIP adjacent elements. */
INLINE strip load_strip_as(int type, global const char *from) {
    lanes low = load_lanes_as(type, from);
    lanes high = load_lanes_as(type, from + STRIP / 2 * BYTES_OF(type));
    if (IS_COMPLEX)
        return (strip){(lanes)(low.even, high.even), (lanes)(low.odd, high.odd)};
    return (strip){low, high};
}

INLINE void store_strip_as(int type, global char *to, strip x) {
    strip out = x;
    if (IS_COMPLEX) {
        out.first.even = x.first.lo;
        out.first.odd = x.second.lo;
        out.second.even = x.first.hi;
        out.second.odd = x.second.hi;
    }
    store_lanes_as(type, to, out.first);
    store_lanes_as(type, to + STRIP / 2 * BYTES_OF(type), out.second);
}

/* One scalar of the strip whose reals start at `parts`, in any address space. */
#if IS_COMPLEX
#define LANE(parts, lane) ((scalar)((parts)[lane], (parts)[LANES + (lane)]))
#define SET_LANE(parts, lane, x) ((parts)[lane] = (x).s0, (parts)[LANES + (lane)] = (x).s1)
#else
#define LANE(parts, lane) ((parts)[lane])
#define SET_LANE(parts, lane, x) ((parts)[lane] = (x))
#endif

typedef union {
    strip whole;
    real parts[2 * LANES];
} open_strip;

/* From `count` elements at any distance. The other lanes are zero. */
INLINE strip gather_strip_as(int type, global const char *from, long stride, int count) {
    open_strip x = {ZERO_STRIP};
    NO_UNROLL
    for (int lane = 0; lane < count; lane++) {
        scalar found = load_as(type, from + lane * stride);
        SET_LANE(x.parts, lane, found);
    }
    return x.whole;
}

/* Each round of dealing out even and odd lanes moves one bit from the lane's index to the row's. */
INLINE void transpose(lanes rows[LANES]) {
    UNROLL
    for (int round = 1; round < LANES; round *= 2) {
        lanes dealt[LANES];
        UNROLL
        for (int i = 0; i < LANES / 2; i++) {
            dealt[i] = (lanes)(rows[2 * i].even, rows[2 * i + 1].even);
            dealt[i + LANES / 2] = (lanes)(rows[2 * i].odd, rows[2 * i + 1].odd);
        }
        UNROLL
        for (int i = 0; i < LANES; i++)
            rows[i] = dealt[i];
    }
}

/* As gather_strip_as, for the RUN strips that start at adjacent elements. */
#define RUN (STRIP / 2)

INLINE void gather_run_as(int type, strip run[RUN], global const char *from, long stride,
                          int count) {
    UNROLL
    for (int first = 0; first < STRIP; first += LANES) {
        lanes rows[LANES];
        UNROLL
        for (int i = 0; i < LANES; i++)
            rows[i] =
                load_lanes_as(type, from + (first + i < count ? first + i : count - 1) * stride);
        transpose(rows);
        UNROLL
        for (int i = 0; i < RUN; i++)
            if (IS_COMPLEX)
                run[i] = (strip){rows[2 * i % LANES], rows[(2 * i + 1) % LANES]};
            else
                *(first ? &run[i].second : &run[i].first) = rows[i];
    }
}

#define IN_BYTES(data) ((global char *)(data))
#define load_strip(data) load_strip_as(PRECISION, IN_BYTES(data))
#define store_strip(data, x) store_strip_as(PRECISION, IN_BYTES(data), x)
#define gather_strip(data, stride, count)                                                          \
    gather_strip_as(PRECISION, IN_BYTES(data), (stride)*BYTES_OF(PRECISION), count)
#define gather_run(run, data, stride, count)                                                       \
    gather_run_as(PRECISION, run, IN_BYTES(data), (stride)*BYTES_OF(PRECISION), count)

/* The inverse of gather_run, for whole strips. */
INLINE void scatter_run(global stored *data, long stride, const strip run[RUN]) {
    UNROLL
    for (int first = 0; first < STRIP; first += LANES) {
        lanes rows[LANES];
        UNROLL
        for (int i = 0; i < LANES; i++) {
            strip x = run[IS_COMPLEX ? i / 2 : i];
            rows[i] = (IS_COMPLEX ? i % 2 : first) ? x.second : x.first;
        }
        transpose(rows);
        UNROLL
        for (int i = 0; i < LANES; i++)
            store_lanes_as(PRECISION, IN_BYTES(data + (first + i) * stride), rows[i]);
    }
}
