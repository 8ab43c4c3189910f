/* Points of several lanes, from and to memory. Lane l lies l * LANE_STRIDE elements and
 * l * LANE_STEP positions after the first. Adjacent elements move as whole vectors, and all others
 * one by one. */

/* Where lanes are the points of a square, and are all treated alike, their order is free. */
#define MIXES(side)                                                                                \
    (!side##_ACROSS && side##_ADJACENT && !side##_PICKS && !side##_TWISTS &&                       \
     (side##_FORMAT == INTERLEAVED || side##_FORMAT == PAIRED))
#define LOAD_MIXES (MIXES(LOAD) && SYMMETRY == PLAIN)
#define STORE_MIXES MIXES(STORE)

INLINE point from_memory_order(lanes low, lanes high) {
    return LOAD_MIXES ? separate_mixed(low, high) : separate(low, high);
}

INLINE interleaved to_memory_order(point x) {
    return STORE_MIXES ? interleave_mixed(x) : interleave(x);
}

INLINE point real_in_first_lane(point x) {
    x.im.s0 = 0;
    return LOAD_LANE_STEP ? x : point_of(x.re, 0);
}

/* Asks for the cache line that lies `points` after element `at` of the load's side or the store's.
 */
INLINE void prefetch_point(memory m, bool stores, long at, int points) {
    int format = stores ? STORE_FORMAT : LOAD_FORMAT;
    long first = format == INTERLEAVED ? 2 * at : at;
    int width =
        format == INTERLEAVED || format == PAIRED || (stores ? STORE_IM_SLOPE : LOAD_IM_SLOPE) ? 2
                                                                                               : 1;
    int bytes = stores ? sizeof(target_real) : sizeof(source_real);
    FORESEE((global char *)m.data + (first + width * points) * bytes);
}

/* Rows that lie a multiple of 1 KB apart share cache sets, and would evict what was asked for. */
INLINE bool worth_prefetching(long row_distance) {
    return row_distance * sizeof(scalar) % 1024 != 0;
}

INLINE lanes get_numbers(global const source_real *data, long at) {
#if LOAD_HALF
    lanes x;
    LOAD_HALVES(LANES, x, data + at);
    return x;
#else
    return *(global const unaligned_lanes *)(data + at);
#endif
}

INLINE void set_numbers(global target_real *data, long at, lanes x) {
#if STORE_HALF
    STORE_HALVES(LANES, x, data + at);
#else
    *(global unaligned_lanes *)(data + at) = x;
#endif
}

INLINE point read_adjacent(memory m, long at) {
    long first = LOAD_FORMAT == INTERLEAVED ? 2 * at : at;
    if (LOAD_ACROSS && worth_prefetching((long)LOAD_STEP * LOAD_STRIDE))
        prefetch_point(m, false, at, 2 * LANES);
    if (LOAD_FORMAT == INTERLEAVED || LOAD_FORMAT == PAIRED)
        return from_memory_order(get_numbers(m.data, first), get_numbers(m.data, first + LANES));
    return point_of(get_numbers(m.data, at),
                    LOAD_FORMAT == PLANAR ? get_numbers(m.imaginary, at) : (lanes)0);
}

INLINE void write_adjacent(memory m, long at, point x) {
    long first = STORE_FORMAT == INTERLEAVED ? 2 * at : at;
    if (STORE_ACROSS && !IN_PLACE && worth_prefetching((long)STORE_STEP * STORE_STRIDE))
        prefetch_point(m, true, at, 2 * LANES);
    if (STORE_FORMAT == INTERLEAVED || STORE_FORMAT == PAIRED) {
        interleaved y = to_memory_order(x);
        set_numbers(m.data, first, y.halves[0]);
        set_numbers(m.data, first + LANES, y.halves[1]);
    } else {
        set_numbers(m.data, at, x.re);
    }
    if (STORE_FORMAT == PLANAR)
        set_numbers(m.imaginary, at, x.im);
}

/* For a side that picks: the elements at, at + apart, ... */
INLINE point read_spaced(memory m, long at, long apart) {
    if (apart == 1 || apart == -1)
        return apart == 1 ? read_adjacent(m, at) : reversed(read_adjacent(m, at - (LANES - 1)));
    point x;
    FOR_LANES(l) {
        scalar element = read_element(m, at + l * apart, 0);
        x.re[l] = element.x;
        x.im[l] = element.y;
    }
    return x;
}

INLINE void write_spaced(memory m, long at, long apart, lanes x) {
    if (apart == 1)
        write_adjacent(m, at, point_of(x, x));
    else if (apart == -1)
        write_adjacent(m, at - (LANES - 1), reversed(point_of(x, x)));
    else
        FOR_LANES(l) set_number(m.data, at + l * apart, x[l]);
}

/* Lines shorter than a vector move by elements, which a rolled loop would pass through memory. */
#if LENGTH < LANES && !LOAD_ACROSS && !LOAD_BOUNDED && !LOAD_CALLBACK
#define FOR_LOADED_LANES(l, count) FOR_LANES(l) if (l < (count))
#else
#define FOR_LOADED_LANES(l, count)                                                                 \
    NO_UNROLL                                                                                      \
    for (int l = 0; l < (count); l++)
#endif
#if OUTPUTS < LANES && !STORE_ACROSS && !STORE_BOUNDED && !STORE_CALLBACK
#define FOR_STORED_LANES(l, count) FOR_LANES(l) if (l < (count))
#else
#define FOR_STORED_LANES(l, count)                                                                 \
    NO_UNROLL                                                                                      \
    for (int l = 0; l < (count); l++)
#endif

/* The first `count` lanes, at positions that rise from p (way 1) or fall (way -1). */
INLINE point read_point(memory m, long line, position p, int way, int count) {
    position last = p + way * (LANES - 1) * LOAD_LANE_STEP;
    position low = way > 0 ? p : last, high = way > 0 ? last : p;
    bool mirrored = SYMMETRY == MIRRORED && low > PERIOD / 2;
    bool plain = SYMMETRY == MIRRORED ? high <= PERIOD / 2 : SYMMETRY != FOLDED || high < PERIOD;
    if (LOAD_ADJACENT && count == LANES && (plain || mirrored)) {
        point x = read_adjacent(m, line + (long)(plain ? low : PERIOD - high) * LOAD_STRIDE);
        x = LOAD_LANE_STEP && (way < 0 || mirrored) ? reversed(x) : x;
        return mirrored ? conjugate(x) : x;
    }
    interleaved x = {{0, 0}};
    FOR_LOADED_LANES(l, count) {
        x.elements[l] =
            read_position(m, line + (long)l * LOAD_LANE_STRIDE, p + way * l * LOAD_LANE_STEP);
    }
    return from_memory_order(x.halves[0], x.halves[1]);
}

INLINE void write_point(memory m, long line, position p, int count, point x) {
    if (STORE_ADJACENT && count == LANES) {
        write_adjacent(m, line + (long)p * STORE_STRIDE, x);
        return;
    }
    interleaved y = to_memory_order(x);
    FOR_STORED_LANES(l, count) {
        write_element(m, line + (long)l * STORE_LANE_STRIDE, p + l * STORE_LANE_STEP,
                      y.elements[l]);
    }
}

/* Entries at, at + step, ... of a table; those past `last`, or before the first, repeat that. */
INLINE point table_point(global const scalar_in_buffer *table, position at, position step,
                         position last) {
    if (step == 1 && at + LANES - 1 <= last)
        return read_interleaved((global const real *)(table + at));
    if (step == -1 && at >= LANES - 1)
        return reversed(read_interleaved((global const real *)(table + at - (LANES - 1))));
    point x;
    FOR_LANES(l) {
        scalar entry = table[step < 0 && at + l * step < 0 ? 0 : least(at + l * step, last)];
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
