/* How a CPU moves lines between memory and its tile, one in each lane: row by row across them, or
 * in squares along them. */

INLINE lanes read_lanes(const traffic *t, global const char *array, long at) {
#if HALVES
    if (t->side.halves) {
        lanes x;
        LOAD_HALVES(LANES, x, (global const ushort *)array + at);
        return x;
    }
#endif
    return *(global const unaligned_lanes *)((global const real *)array + at);
}

INLINE void write_lanes(const traffic *t, global char *array, long at, lanes x) {
#if HALVES
    if (t->side.halves) {
        STORE_HALVES(LANES, x, (global ushort *)array + at);
        return;
    }
#endif
    *(global unaligned_lanes *)((global real *)array + at) = x;
}

INLINE point read_adjacent(const traffic *t, long at) {
    lanes first = read_lanes(t, t->re, at);
    if (t->side.format == QUICK_INTERLEAVED)
        return separate(first, read_lanes(t, t->re, at + LANES));
    return point_of(first, t->side.format == QUICK_PLANAR ? read_lanes(t, t->im, at) : (lanes)0);
}

INLINE void write_adjacent(const traffic *t, long at, point x) {
    if (t->side.format == QUICK_INTERLEAVED) {
        interleaved y = interleave(x);
        write_lanes(t, t->re, at, y.halves[0]);
        write_lanes(t, t->re, at + LANES, y.halves[1]);
        return;
    }
    write_lanes(t, t->re, at, x.re);
    if (t->side.format == QUICK_PLANAR)
        write_lanes(t, t->im, at, x.im);
}

/* Whether `count` lines fill the lanes, and all have their points at p, evenly spaced. */
INLINE bool is_regular(const traffic *t, quick_place p, int count) {
    return count == LANES && !(t->side.map && t->across.position) &&
           element_at(t, p) + (LANES - 1) * t->across.position < t->side.limit;
}

INLINE long lane_distance(const traffic *t) {
    return t->across.at + t->across.position * t->side.stride;
}

INLINE bool are_adjacent(const traffic *t) {
    return lane_distance(t) == 1 + (t->side.format == QUICK_INTERLEAVED);
}

/* The points at p of `count` neighbouring lines. */
INLINE point read_lines(const traffic *t, quick_place p, int count) {
    if (is_regular(t, p, count)) {
        if (are_adjacent(t))
            return read_adjacent(t, address_of(t, p));
        point y;
        FOR_LANES(l) {
            scalar element = read_at(t, address_of(t, p) + l * lane_distance(t));
            y.re[l] = element.x;
            y.im[l] = element.y;
        }
        return y;
    }
    interleaved x = {{0, 0}};
    NO_UNROLL
    for (int l = 0; l < count; l++, p = moved(p, t->across, 1))
        x.elements[l] = read_element(t, p);
    return separate(x.halves[0], x.halves[1]);
}

INLINE void write_lines(const traffic *t, quick_place p, int count, point x) {
    if (!is_regular(t, p, count)) {
        interleaved y = interleave(x);
        NO_UNROLL
        for (int l = 0; l < count; l++, p = moved(p, t->across, 1))
            write_element(t, p, y.elements[l]);
    } else if (are_adjacent(t)) {
        write_adjacent(t, address_of(t, p), x);
    } else {
        FOR_LANES(l) {
            write_at(t, address_of(t, p) + l * lane_distance(t), (scalar)(x.re[l], x.im[l]));
        }
    }
}

/* Rows lie too far apart for the hardware to foresee. */
INLINE void foresee_row(const traffic *t, quick_place p) {
    enum { AHEAD = 6, LINE_BYTES = 64 };
    p = moved(p, t->side.step, AHEAD);
    long at = address_of(t, p) * (HOLDS_HALVES(t) ? 2 : (long)sizeof(real));
    int bytes = min(t->lines * (int)sizeof(scalar), 8 * LINE_BYTES);
    for (int i = 0; i < bytes; i += LINE_BYTES) {
        FORESEE(t->re + at + i);
        if (t->side.factor_count)
            FORESEE((global const char *)(t->factors + p.factor) + i);
    }
}

#define FOR_ROWS(t, j, bundle, p)                                                                  \
    quick_place row = (t)->first, p;                                                               \
    for (int j = 0, bundle; j < (t)->length; j++, row = moved(row, (t)->side.step, 1))             \
        for (bundle = 0, p = row, foresee_row(t, row); bundle < bundle_count(t);                   \
             bundle++, p = moved(p, (t)->across, LANES))

STEP void load_rows(traffic t) {
    FOR_ROWS(&t, j, bundle, p) {
        bool is_padding = !t.side.map && !exists(&t, p);
        put(&t, p, bundle, j,
            is_padding ? broadcast(ZERO) : read_lines(&t, p, lanes_in(&t, bundle)));
    }
}

STEP void store_rows(traffic t) {
    FOR_ROWS(&t, j, bundle, p) {
        if (t.side.map || exists(&t, p))
            write_lines(&t, p, lanes_in(&t, bundle), take(&t, p, bundle, j));
    }
}

/* Lines that lie `along` have adjacent elements, a vector's worth at least. They move in
 * squares of LANES lines by LANES elements, and a square that would be short of either repeats
 * some. */
INLINE int elements_in_line(const traffic *t) {
    return (int)min((long)t->length, t->side.limit);
}

INLINE int point_at(const traffic *t, int element) {
    return !t->side.map ? element : element % 2 ? t->length - 1 - element / 2 : element / 2;
}

INLINE long element_address(const traffic *t, int bundle, int lane, int element) {
    quick_place p = place_of(t, bundle * LANES + min(lane, lanes_in(t, bundle) - 1), element);
    return p.at + p.position * t->side.stride;
}

#define FOR_SQUARES(t, bundle, first)                                                              \
    for (int bundle = 0; bundle < bundle_count(t); bundle++)                                       \
        for (int next = 0, first;                                                                  \
             first = min(next, elements_in_line(t) - LANES), next < elements_in_line(t);           \
             next += LANES)

STEP void load_squares(traffic t) {
    FOR_SQUARES(&t, bundle, first) {
        lanes re[LANES], im[LANES];
        FOR_LANES(l) {
            point x = read_adjacent(&t, element_address(&t, bundle, l, first));
            re[l] = x.re;
            im[l] = x.im;
        }
        transpose(re);
        transpose(im);
        NO_UNROLL
        for (int i = 0; i < LANES; i++) {
            int j = point_at(&t, first + i);
            put(&t, place_of(&t, bundle * LANES, j), bundle, j, point_of(re[i], im[i]));
        }
    }
}

STEP void store_squares(traffic t) {
    FOR_SQUARES(&t, bundle, first) {
        lanes re[LANES], im[LANES];
        NO_UNROLL
        for (int i = 0; i < LANES; i++) {
            int j = point_at(&t, first + i);
            point x = take(&t, place_of(&t, bundle * LANES, j), bundle, j);
            re[i] = x.re;
            im[i] = x.im;
        }
        transpose(re);
        transpose(im);
        FOR_LANES(l) {
            if (l < lanes_in(&t, bundle))
                write_adjacent(&t, element_address(&t, bundle, l, first), point_of(re[l], im[l]));
        }
    }
}

/* Short lines would spend most of their time on tests. Where all lines are alike, and fill their
 * bundles, those are made once for each row. */
INLINE bool are_short_and_alike(const traffic *t) {
    enum { SHORT_LINE = 16 };
    return t->length <= SHORT_LINE && t->lines % LANES == 0 && !t->across.position && !t->chirp &&
           !t->side.factor_count && !HOLDS_HALVES(t) && t->side.format != QUICK_PLANAR &&
           !are_adjacent(t);
}

INLINE bool is_real_at(const traffic *t, quick_place p) {
    return p.position == t->side.real_at[0] || p.position == t->side.real_at[1];
}

STEP void load_short_rows(traffic t) {
    for (int j = 0; j < t.length; j++) {
        quick_place p = place_of(&t, 0, j);
        bool is_read = exists(&t, p), has_pairs = t.side.format == QUICK_INTERLEAVED;
        bool is_real = !has_pairs || is_real_at(&t, p);
        global const real *from = (global const real *)t.re + address_of(&t, p);
        for (int at = j; at < t.lines / LANES * t.size; at += t.size, from += LANES * t.across.at) {
            point x = broadcast(ZERO);
            if (is_read && is_real) {
                FOR_LANES(l) {
                    x.re[l] = from[l * t.across.at];
                }
            } else if (is_read) {
                interleaved y;
                FOR_LANES(l) {
                    y.elements[l] = *(global const scalar_in_buffer *)(from + l * t.across.at);
                }
                x = separate(y.halves[0], y.halves[1]);
            }
            t.tile[slot(at)] = point_of(x.re, x.im * t.scale.y);
        }
    }
}

STEP void store_short_rows(traffic t) {
    for (int j = 0; j < t.length; j++) {
        quick_place p = place_of(&t, 0, j);
        int end = exists(&t, p) ? t.lines / LANES * t.size : 0;
        bool is_real = is_real_at(&t, p);
        global real *to = (global real *)t.re + address_of(&t, p);
        for (int at = (int)t.order[j].x; at < end; at += t.size, to += LANES * t.across.at) {
            point x = t.tile[slot(at)];
            x = point_of(x.re * t.scale.x, (is_real ? (lanes)0 : x.im) * t.scale.y);
            interleaved y = interleave(x);
            if (t.side.format == QUICK_INTERLEAVED) {
                FOR_LANES(l) {
                    *(global scalar_in_buffer *)(to + l * t.across.at) = y.elements[l];
                }
            } else {
                FOR_LANES(l) {
                    to[l * t.across.at] = x.re[l];
                }
            }
        }
    }
}

INLINE void load_tile(traffic t, uint item) {
    bool is_short = are_short_and_alike(&t);
    if (is_short)
        load_short_rows(t);
    else if (t.side.along)
        load_squares(t);
    else
        load_rows(t);
    clear_points(t, t.side.along && !is_short ? elements_in_line(&t) : t.length, item);
}

INLINE void store_tile(traffic t, uint item) {
    if (are_short_and_alike(&t))
        store_short_rows(t);
    else if (t.side.along)
        store_squares(t);
    else
        store_rows(t);
}
