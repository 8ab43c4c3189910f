/* All that a pass does besides its butterflies, shared by every kernel. In order:
 * load_point, enter, the transform (twice, around `filter`, in a convolution), leave, store_point.
 */

/* Rader's method, for a prime LENGTH: the points from 1 on are convolved, in the order of their
 * indices' logarithms. Bluestein's has a SIZE above LENGTH. */
#define RADER (SIZE < LENGTH)

/* Where a line lies on one side: its address, and the position of its first point on the axis. */
typedef struct {
    long at;
    position start;
} place;

typedef struct {
    place source, target;
    long filter; /* where its filter lies in the spectrum */
} line;

/* Takes the next digit off a line's index. A count of 0 takes all that is left. */
INLINE void add_dimension(line *l, line_index *index, position count, long source_stride,
                          position source_step, long target_stride, position target_step,
                          long spectrum_stride) {
    position digit = count ? *index % count : *index;
    *index = count ? *index / count : 0;
    l->source.at += digit * source_stride;
    l->source.start += digit * source_step;
    l->target.at += digit * target_stride;
    l->target.start += digit * target_step;
    l->filter += digit * spectrum_stride;
}

INLINE line line_at(const context *c, line_index index) {
    line l = {{c->source.offset, 0}, {c->target.offset, 0}, 0};
#define DIMENSION(count, source_stride, source_step, target_stride, target_step, spectrum_stride)  \
    add_dimension(&l, &index, count, source_stride, source_step, target_stride, target_step,       \
                  spectrum_stride);
    DIMENSIONS
    return l;
}

/* On a GPU, passes run in alternate orders, so that each starts on what the last one left in the
 * cache. */
INLINE position first_line_of_group(void) {
    return (position)(BACKWARDS ? get_num_groups(0) - 1 - get_group_id(0)
                                : get_group_id(0) - FIRST_GROUP) *
           COLUMNS;
}

/* How many of `count` lanes, `step` apart from position p on, lie below `limit`. */
INLINE int lanes_below(position limit, position p, position step, int count) {
    if (p + (count - 1) * step < limit)
        return count;
    return LANES == 1 || step == 0 || p >= limit ? 0 : (int)((limit - p + step - 1) / step);
}

/* Lanes at positions that rise from p (way 1) or fall (way -1). */
INLINE point fetch_input(const context *c, line l, position p, int way, int count) {
    return LOAD_PICKS ? pick_point(c->source, l.source.at, p, way, count)
                      : read_point(c->source, l.source.at, p, way, count);
}

/* Those, ready for a forward transform. The ends of a real transform's spectrum are real, whatever
 * the memory holds. */
INLINE point prepared(const context *c, position p, int way, point x) {
    x = LOAD_CONJUGATE ? conjugate(x) : x;
    if (LOAD_TWISTS)
        x = times(
            x, table_point(c->tables + LOAD_TWIST_TABLE, p, way * LOAD_LANE_STEP, LOAD_TWISTS - 1));
    bool at_end = (SYMMETRY == MIRRORED || SYMMETRY == UNFOLDED) && p == (way > 0 ? 0 : PERIOD);
    x = at_end ? real_in_first_lane(x) : x;
    return SIGNED && FIRST_PASS ? point_of(x.re, x.im * c->sign) : x;
}

INLINE point read_input(const context *c, line l, position p, int way, int count) {
    return prepared(c, p, way, fetch_input(c, l, p, way, count));
}

/* Point j of a line, in `count` lanes. Past the data it is zero. */
INLINE point load_point(const context *c, line l, int j, int count) {
    position p = l.source.start + (position)j * LOAD_STEP;
    if (LOAD_BOUNDED)
        count = lanes_below(LOAD_LIMIT, p, LOAD_LANE_STEP, count);
    if (count == 0 || (SIZE > LENGTH && j >= LENGTH))
        return broadcast(ZERO);
    point x = read_input(c, l, p, 1, count);
    if (SYMMETRY == UNFOLDED || SYMMETRY == FOLDED) {
        point mirror = read_input(c, l, PERIOD - p, -1, count);
        fold(&x, &mirror, table_point(c->tables + FOLD_TABLE, p, LOAD_LANE_STEP, PERIOD));
    }
    return x;
}

/* The point at position p, as memory is to hold it. */
INLINE point finished(const context *c, position p, point x) {
    if (STORE_TWISTS)
        x = times(x,
                  table_point(c->tables + STORE_TWIST_TABLE, p, STORE_LANE_STEP, STORE_TWISTS - 1));
    if (LAST_PASS)
        x = point_of(x.re * c->scale, x.im * (SIGNED ? c->scale * c->sign : c->scale));
    return STORE_CONJUGATE ? conjugate(x) : x;
}

INLINE void store_point(const context *c, line l, int j, int count, point x) {
    position p = l.target.start + (position)j * STORE_STEP;
    if (STORE_BOUNDED)
        count = lanes_below(STORE_LIMIT, p, STORE_LANE_STEP, count);
    if (count == 0 || (SIZE > LENGTH && j >= OUTPUTS))
        return;
    if (STORE_PICKS)
        place_point(c->target, l.target.at, p, count, finished(c, p, x));
    else
        write_point(c->target, l.target.at, p, count, finished(c, p, x));
}

/* For a real transform that folds on chip. */
INLINE point fold_root(const context *c, int j) {
    return broadcast(c->tables[FOLD_TABLE + j]);
}

/* From here on, lanes are neighbouring lines, whose starts lie LINE_STEP positions apart. */

/* Root (line's column) * j of the transform that this pass completes, from a coarse and a fine
 * table. */
INLINE point long_root(const context *c, line l, int j) {
    position at = l.source.start % LOAD_STEP * j;
    position step = LINE_STEP % LOAD_STEP * j;
    position mask = ((position)1 << ROOT_BITS) - 1;
    return times(table_bits(c->tables + COARSE_TABLE, at, step, ROOT_BITS, mask),
                 table_bits(c->tables + FINE_TABLE, at, step, 0, mask));
}

/* The twiddles between passes, for points j, j + stride, ... Most are products of two others. */
INLINE void long_twiddle(const context *c, line l, int j, int stride, point *x, int radix) {
    point first = long_root(c, l, j);
    UNROLL
    for (int i = 0; i < radix; i++) {
        point coarse = i < 4 ? first : times(first, long_root(c, l, i / 4 * 4 * stride));
        x[i] = times(x[i], i % 4 ? times(coarse, long_root(c, l, i % 4 * stride)) : coarse);
    }
}

/* A convolution's tables follow the point within a pass, or the position where several share them.
 */
INLINE point convolution_point(global const scalar *table, line l, int j, position length) {
    if (SIZE != LENGTH)
        return table_point(table, j, 0, length - 1);
    return table_point(table, l.source.start + (position)j * LOAD_STEP, LINE_STEP, length - 1);
}

/* Prepares points j, j + stride, ... for the first butterfly. */
INLINE void enter(const context *c, line l, int j, int stride, point *x, int radix) {
    if (LOAD_TWIDDLE)
        long_twiddle(c, l, j, stride, x, radix);
    UNROLL
    for (int i = 0; i < radix; i++)
        if (LOAD_CHIRP && i * stride < LENGTH)
            x[i] = times(
                x[i], convolution_point(c->tables + CHIRP_TABLE, l, j + i * stride, CHIRP_LENGTH));
}

/* Point j of the caller's filter for each of `count` lines. */
INLINE point spectrum_point(const context *c, line l, int j, int count) {
    return table_point(c->spectrum + l.filter + (long)(l.source.start + j) * SPECTRUM_STRIDE, 0,
                       SPECTRUM_APART, (count - 1) * SPECTRUM_APART);
}

/* The middle of a convolution. Conjugating lets a second forward transform serve as the inverse.
 * Without that it reverses the order, as Rader's method wants. */
INLINE point filter(const context *c, line l, int j, int count, point x) {
    x = times(x, READS_SPECTRUM ? spectrum_point(c, l, j, count)
                                : convolution_point(c->tables + FILTER_TABLE, l, j, FILTER_LENGTH));
    return RADER ? x : conjugate(x);
}

/* The same for paired reals, given point SIZE - j too. The product of the pairs is wrong in the odd
 * inputs times the odd taps, which it subtracts, where they should be added one pair later. */
INLINE point filter_pairs(const context *c, line l, int j, int count, point x, point mirror) {
    point g = spectrum_point(c, l, j, count);
    point odd_taps = minus(g, conjugate(spectrum_point(c, l, j ? SIZE - j : 0, count)));
    point root = fold_root(c, j);
    point weight = times(odd_taps, point_of(root.re * -0.25f - 0.25f, root.im * -0.25f));
    return conjugate(plus(times(x, g), times(minus(x, conjugate(mirror)), weight)));
}

/* Finishes points j, j + stride, ... after the last butterfly. */
INLINE void leave(const context *c, line l, int j, int stride, point *x, int radix) {
    UNROLL
    for (int i = 0; i < radix; i++)
        if (STORE_CHIRP && i * stride < LENGTH)
            x[i] = times(conjugate(x[i]), convolution_point(c->tables + CHIRP_TABLE, l,
                                                            j + i * stride, CHIRP_LENGTH));
    if (STORE_TWIDDLE)
        long_twiddle(c, l, j, stride, x, radix);
}
