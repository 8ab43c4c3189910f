/* Points of several lanes, from and to memory. Lane l lies l * LANE_STRIDE elements and
 * l * LANE_STEP positions after the first. Adjacent elements move as whole vectors, and all others
 * one by one. */

typedef lanes __attribute__((aligned(sizeof(real)))) unaligned_lanes;

#define FOR_LANES(l)                                                                               \
    UNROLL                                                                                         \
    for (int l = 0; l < LANES; l++)

INLINE point reversed(point x) {
    point y;
    FOR_LANES(l) {
        y.re[l] = x.re[LANES - 1 - l];
        y.im[l] = x.im[LANES - 1 - l];
    }
    return y;
}

INLINE point read_interleaved(global const real *data) {
    lanes low = ((global const unaligned_lanes *)data)[0];
    lanes high = ((global const unaligned_lanes *)data)[1];
    return point_of((lanes)(low.even, high.even), (lanes)(low.odd, high.odd));
}

INLINE void write_interleaved(global real *data, point x) {
    lanes low, high;
    low.even = x.re.lo;
    low.odd = x.im.lo;
    high.even = x.re.hi;
    high.odd = x.im.hi;
    ((global unaligned_lanes *)data)[0] = low;
    ((global unaligned_lanes *)data)[1] = high;
}

INLINE point read_adjacent(memory m, long at) {
    if (LOAD_FORMAT == INTERLEAVED || LOAD_FORMAT == PAIRED)
        return read_interleaved(m.data + (LOAD_FORMAT == PAIRED ? at : 2 * at));
    lanes re = *(global const unaligned_lanes *)(m.data + at);
    return point_of(re, LOAD_FORMAT == PLANAR ? *(global const unaligned_lanes *)(m.imaginary + at)
                                              : (lanes)0);
}

INLINE void write_adjacent(memory m, long at, point x) {
    if (STORE_FORMAT == INTERLEAVED || STORE_FORMAT == PAIRED)
        write_interleaved(m.data + (STORE_FORMAT == PAIRED ? at : 2 * at), x);
    else
        *(global unaligned_lanes *)(m.data + at) = x.re;
    if (STORE_FORMAT == PLANAR)
        *(global unaligned_lanes *)(m.imaginary + at) = x.im;
}

/* The first `count` lanes, at positions that rise from p (way 1) or fall (way -1). */
INLINE point read_point(memory m, long line, position p, int way, int count) {
    position last = p + way * (LANES - 1) * LOAD_LANE_STEP;
    position low = min(p, last), high = max(p, last);
    if (LOAD_ADJACENT && count == LANES) {
        bool plain = SYMMETRY == PLAIN ||
                     (low > 0 && high < (SYMMETRY == MIRRORED ? PERIOD / 2 + 1 : PERIOD));
        bool mirrored = SYMMETRY == MIRRORED && low > PERIOD / 2;
        if (plain || mirrored) {
            point x = read_adjacent(m, line + (long)(plain ? low : PERIOD - high) * LOAD_STRIDE);
            x = LOAD_LANE_STEP && (way < 0 || mirrored) ? reversed(x) : x;
            return mirrored ? conjugate(x) : x;
        }
    }
    point x = broadcast(ZERO);
    NO_UNROLL
    for (int l = 0; l < count; l++) {
        scalar element =
            read_position(m, line + (long)l * LOAD_LANE_STRIDE, p + way * l * LOAD_LANE_STEP);
        x.re[l] = element.x;
        x.im[l] = element.y;
    }
    return x;
}

INLINE void write_point(memory m, long line, position p, int count, point x) {
    if (STORE_ADJACENT && count == LANES) {
        write_adjacent(m, line + (long)p * STORE_STRIDE, x);
        return;
    }
    NO_UNROLL
    for (int l = 0; l < count; l++)
        write_element(m, line + (long)l * STORE_LANE_STRIDE, p + l * STORE_LANE_STEP,
                      (scalar)(x.re[l], x.im[l]));
}

/* Entries at, at + step, ... of a table; those past `last` repeat it. */
INLINE point table_point(global const scalar *table, position at, position step, position last) {
    if (step == 1 && at + LANES - 1 <= last)
        return read_interleaved((global const real *)(table + at));
    point x;
    FOR_LANES(l) {
        scalar entry = table[min(at + l * step, last)];
        x.re[l] = entry.x;
        x.im[l] = entry.y;
    }
    return x;
}

/* The entries that some bits of at, at + step, ... select. */
INLINE point table_bits(global const scalar *table, position at, position step, int shift,
                        position mask) {
    point x;
    FOR_LANES(l) {
        scalar entry = table[(at + l * step) >> shift & mask];
        x.re[l] = entry.x;
        x.im[l] = entry.y;
    }
    return x;
}

/* Exchanges the roles of lane and index among LANES vectors, by swapping ever smaller blocks. */
INLINE void transpose(lanes *x) {
    UNROLL
    for (int level = 1; level <= 4; level++) {
        int block = LANES >> level;
        FOR_LANES(i) {
            if (block == 0 || i & block)
                continue;
            lanes a = x[i], b = x[i + block], upper, lower;
            FOR_LANES(l) {
                upper[l] = l & block ? b[l ^ block] : a[l];
                lower[l] = l & block ? b[l] : a[l ^ block];
            }
            x[i] = upper;
            x[i + block] = lower;
        }
    }
}
