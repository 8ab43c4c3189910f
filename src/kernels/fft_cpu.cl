/* A pass on a CPU. One work-item transforms COLUMNS lines, one in each vector lane, in place in a
 * tile that stays in its cache. Stages run from long spans to short ones and leave the digits of
 * the index reversed; a convolution's second transform runs the other way and restores them. */

#define VECTORS (COLUMNS / LANES)

/* A gap now and then keeps strides of a power of two from falling into one cache set. */
INLINE uint padded(uint index) {
    return index + index / BLOCK;
}

/* Where the first transform leaves output j. STAGES lists spans from long to short. */
INLINE uint reversed_index(uint j) {
    uint index = 0;
#define STAGE(s)                                                                                   \
    index += j % s.radix * s.span;                                                                 \
    j /= s.radix;
    STAGES
#undef STAGE
    return index;
}

INLINE uint unreversed_index(uint index) {
    uint j = 0;
#define STAGE(s) j += index / s.span % s.radix * (SIZE / (s.radix * s.span));
    STAGES
#undef STAGE
    return j;
}

INLINE point output(const context *c, local const point *row, int j) {
    if (!STORE_FOLD)
        return row[padded(CONVOLVE ? j : reversed_index(j))];
    uint value = j == LENGTH ? 0 : j, mirror = j == 0 ? 0 : LENGTH - j;
    return fold_output(c, j, row[padded(CONVOLVE ? value : reversed_index(value))],
                       row[padded(CONVOLVE ? mirror : reversed_index(mirror))]);
}

/* Lanes in use when `left` lines, or points, remain. */
INLINE int lanes_for(position left) {
    return (int)clamp(left, (position)0, (position)LANES);
}

/* The line `columns` after `l`, along the first dimension. */
INLINE line beside(line l, int columns) {
    line_index index = columns;
    add_dimension(&l, &index, 0, FIRST_DIMENSION);
    return l;
}

INLINE void load_across(const context *c, local point *tile, line l, position columns) {
    NO_UNROLL
    for (int j = 0; j < SIZE; j++)
        NO_UNROLL
    for (int v = 0; v < VECTORS; v++)
        tile[v * PITCH + padded(j)] =
            load_point(c, beside(l, v * LANES), j, lanes_for(columns - v * LANES));
}

INLINE void store_across(const context *c, local const point *tile, line l, position columns) {
    NO_UNROLL
    for (int j = 0; j < OUTPUTS; j++)
        NO_UNROLL
    for (int v = 0; v < VECTORS; v++)
        store_point(c, beside(l, v * LANES), j, lanes_for(columns - v * LANES),
                    output(c, tile + v * PITCH, j));
}

/* Lines whose own points are adjacent move in squares of LANES lines by LANES points. */
INLINE void load_along(const context *c, local point *row, line l, int columns) {
    NO_UNROLL
    for (int j = 0; j < LENGTH; j += LANES) {
        lanes re[LANES], im[LANES];
        int count = lanes_for(LENGTH - j);
        NO_UNROLL
        for (int i = 0; i < LANES; i++) {
            point x = load_point(c, beside(l, i), j, i < columns ? count : 0);
            re[i] = x.re;
            im[i] = x.im;
        }
        transpose(re);
        transpose(im);
        FOR_LANES(i) {
            row[padded(j + i)] = point_of(re[i], im[i]);
        }
    }
    for (int j = LENGTH; j < SIZE; j++)
        row[padded(j)] = broadcast(ZERO);
}

INLINE void store_along(const context *c, local const point *row, line l, int columns) {
    NO_UNROLL
    for (int j = 0; j < OUTPUTS; j += LANES) {
        lanes re[LANES], im[LANES];
        FOR_LANES(i) {
            point x = output(c, row, min(j + i, OUTPUTS - 1));
            re[i] = x.re;
            im[i] = x.im;
        }
        transpose(re);
        transpose(im);
        NO_UNROLL
        for (int i = 0; i < columns; i++)
            store_point(c, beside(l, i), j, lanes_for(OUTPUTS - j), point_of(re[i], im[i]));
    }
}

INLINE void twiddle(const context *c, point *x, stage s, int k) {
    UNROLL
    for (int i = 1; i < s.radix; i++)
        x[i] = times(x[i], broadcast(c->tables[s.twiddles + (i - 1) * s.span + k]));
}

/* The butterfly whose points start at `first`, which is k into a block of radix * span. */
INLINE void run_butterfly(const context *c, local point *row, line l, stage s, bool second,
                          uint first, int k) {
    bool outer = s.radix * s.span == SIZE, inner = s.span == 1;
    local point *own = row + padded(first);
    uint stride = s.span < BLOCK ? s.span : padded(s.span);
    point x[LARGEST_RADIX];
    UNROLL
    for (int i = 0; i < s.radix; i++)
        x[i] = own[i * stride];
    if (outer && !second)
        enter(c, l, k, s.span, x, s.radix);
    if (second && !inner)
        twiddle(c, x, s, k);
    butterfly(x, s);
    if (!second && !inner)
        twiddle(c, x, s, k);
    bool last = CONVOLVE ? second && outer : inner;
    int j = inner && !second ? unreversed_index(first) : k;
    if (last)
        leave(c, l, j, SIZE / s.radix, x, s.radix);
    UNROLL
    for (int i = 0; i < s.radix; i++)
        own[i * stride] =
            CONVOLVE && inner && !second ? filter(c, l, j + i * (SIZE / s.radix), x[i]) : x[i];
}

INLINE void run_stage(const context *c, local point *row, line l, stage s, bool second) {
    NO_UNROLL
    for (uint block = 0; block < SIZE; block += s.radix * s.span)
        NO_UNROLL
    for (int k = 0; k < s.span; k++)
        run_butterfly(c, row, l, s, second, block + k, k);
}

INLINE void transform(const context *c, local point *row, line l) {
#define STAGE(s) run_stage(c, row, l, s, false);
    STAGES
#undef STAGE
#define STAGE(s) run_stage(c, row, l, s, true);
    SECOND_STAGES
#undef STAGE
}

kernel GROUP_OF(1) void fft(PASS_PARAMETERS) {
    local point tile[VECTORS * PITCH];
    DECLARE_CONTEXT(c);
    position index = first_line_of_group();
    line l = line_at(&c, index);
    position columns = FIRST_COUNT ? FIRST_COUNT - index % ROUNDED_FIRST_COUNT : c.lines - index;
    if (LOAD_ACROSS)
        load_across(&c, tile, l, columns);
    NO_UNROLL
    for (int v = 0; v < VECTORS && v * LANES < columns; v++) {
        local point *row = tile + (LOAD_ACROSS || STORE_ACROSS ? v * PITCH : 0);
        line own = beside(l, v * LANES);
        if (!LOAD_ACROSS)
            load_along(&c, row, own, lanes_for(columns - v * LANES));
        transform(&c, row, own);
        if (!STORE_ACROSS)
            store_along(&c, row, own, lanes_for(columns - v * LANES));
    }
    if (STORE_ACROSS)
        store_across(&c, tile, l, columns);
}
