/* A slab of columns on a CPU loses the product of the last panel, which is still in its strips, and
 * some rows. The kind of factorization says which: `take_rows`. */

/* `rows` has SLAB scalars for each of that panel's columns. */
typedef struct {
    global stored *rows;
    long first;
    int cols;
} slab;

/* With the unit lower triangle of the panel's `top`. */
INLINE void solve_slab(const packed *last, slab b) {
    for (int j = 0; j < b.cols; j += STRIP)
        for (int k = 0; k < last->cols; k += BLOCK)
            solve_rows(last, k, b.rows + j, SLAB);
}

OUT_OF_LINE void subtract_by_lanes(global stored *data, const matrix *restrict a, long top,
                                   long col, int cols, const open_strip *restrict sums) {
    for (int j = 0; j < cols; j++)
        for (long row = IS_CHOLESKY ? max(top, col + j) : top; row < min(top + STRIP, a->rows);
             row++) {
            long at = index_of(*a, row, col + j);
            store(data, at, load(data, at) - LANE(sums[j].parts, row - top));
        }
}

/* A strip of rows, and COLS of the slab's columns. */
INLINE void update_block(const packed *last, slab b, global stored *data, const matrix *a, long s,
                         int first) {
    long top = s * STRIP, col = b.first + first;
    global stored *c = data + index_of(*a, top, col);
    global const strip *l = strips_at(last, s);
    global const scalar *u = (global const scalar *)b.rows + first;
    strip sums[COLS];
    UNROLL
    for (int j = 0; j < COLS; j++) {
        sums[j] = ZERO_STRIP;
        foresee(c + j * a->col_stride + STRIP + STRIP / 2); /* the next strip's */
        foresee(c + j * a->col_stride + 2 * STRIP);
    }
#pragma unroll 4
    for (int k = 0; k < last->cols; k++, u += SLAB) {
        UNROLL
        for (int j = 0; j < COLS; j++)
            sums[j] = add_packed_product(sums[j], u + j, l[k]);
    }
    int cols = min(b.cols - first, COLS);
    if (a->row_stride == 1 && top + STRIP <= a->rows && (!IS_CHOLESKY || top >= col + cols)) {
        UNROLL
        for (int j = 0; j < COLS; j++, c += a->col_stride)
            if (j < cols)
                store_strip(c, strip_difference(load_strip(c), sums[j]));
        return;
    }
    open_strip spilled[COLS]; /* so that the sums themselves can live in registers */
    UNROLL
    for (int j = 0; j < COLS; j++)
        spilled[j].whole = sums[j];
    subtract_by_lanes(data, a, top, col, cols, spilled);
}

/* The same for a matrix that lies by rows: BLOCK of those, and a strip of the slab's columns.
 * Complex sums take long enough to hide stores by lanes, and gain nothing by it. */
INLINE void update_across(const packed *last, slab b, global stored *data, const matrix *a,
                          long top, int first) {
    long col = b.first + first;
    global stored *c = data + index_of(*a, top, col);
    global const real *l[BLOCK];
    find_rows(l, last, top);
    strip sums[BLOCK];
    IN_BLOCK (i) {
        sums[i] = ZERO_STRIP;
        foresee(c + (i + BLOCK) * a->row_stride); /* the next block's */
        foresee(c + (i + BLOCK) * a->row_stride + STRIP - 1);
    }
#pragma unroll 2
    for (int k = 0; k < last->cols; k++) {
        strip u = load_strip(b.rows + k * SLAB + first);
        IN_BLOCK (i)
            sums[i] = add_product(sums[i], FACTOR_AT(l[i], k), u);
    }
    if (first + STRIP <= b.cols && top + BLOCK <= a->rows && (!IS_CHOLESKY || top >= col + STRIP)) {
        IN_BLOCK (i)
            store_strip(c + i * a->row_stride,
                        strip_difference(load_strip(c + i * a->row_stride), sums[i]));
        return;
    }
    open_strip spilled[BLOCK];
    IN_BLOCK (i)
        spilled[i].whole = sums[i];
    NO_UNROLL
    for (int i = 0; i < min(a->rows - top, (long)BLOCK); i++, c += a->row_stride) {
        int cols = IS_CHOLESKY ? clamp(top + i + 1 - col, 0L, (long)STRIP) : STRIP;
        for (int j = 0; j < min(cols, b.cols - first); j++)
            store(c, j, load(c, j) - LANE(spilled[i].parts, j));
    }
}

INLINE void update_slab(const packed *last, slab b, global stored *data, const matrix *a) {
    long from = IS_CHOLESKY ? b.first : IS_LU ? last->cols : 0;
    if (!IS_COMPLEX && a->col_stride == 1) {
        for (long top = from; top < a->rows; top += BLOCK)
            for (int first = 0; first < b.cols; first += STRIP)
                update_across(last, b, data, a, top, first);
        return;
    }
    for (long s = from / STRIP; from < a->rows && s < last->count; s++)
        for (int first = 0; first < b.cols; first += COLS)
            update_block(last, b, data, a, s, first);
}
