/* LU's panel on a CPU. A block first catches up with the columns to its left, and its pivots' rows
 * at last with the rows above them. A pivot's row moves to `top` and leaves zeros, so no vector
 * needs a mask. Each column's pass also searches the next column. */

typedef int result;

/* Each lane's largest size so far, and the strip where it first came. */
typedef struct {
    strip sizes, places;
} search;

INLINE void look_at(search *best, strip x, int s) {
    lanes first = fabs(x.first), second = fabs(x.second);
    strip sizes = IS_COMPLEX ? (strip){first + second, (real)0} : (strip){first, second};
    best->places = (strip){sizes.first > best->sizes.first ? (lanes)s : best->places.first,
                           sizes.second > best->sizes.second ? (lanes)s : best->places.second};
    best->sizes = (strip){sizes.first > best->sizes.first ? sizes.first : best->sizes.first,
                          sizes.second > best->sizes.second ? sizes.second : best->sizes.second};
}

/* Row k, where all are zero. */
INLINE int winner_of(search found, int k) {
    open_strip sizes = {found.sizes}, places = {found.places};
    candidate best = {0, k};
    for (int lane = 0; lane < STRIP; lane++)
        if (sizes.parts[lane] > 0)
            best = better(best, (candidate){AS_BITS(sizes.parts[lane]),
                                            (int)places.parts[lane] * STRIP + lane});
    return best.row;
}

INLINE void finish_row(const packed *x, uint row, uint k) {
    global real *pivot = (global real *)strips_at(x, row / STRIP) + row % STRIP;
    global real *other = (global real *)strips_at(x, k / STRIP) + k % STRIP;
    global scalar *top = top_row(x, k);
    for (int j = 0; j < x->cols; j++, pivot += 2 * LANES, other += 2 * LANES) {
        scalar moved = LANE(other, 0);
        top[j] = LANE(pivot, 0);
        SET_LANE(pivot, 0, moved);
        SET_LANE(other, 0, ZERO);
    }
    for (int j = x->cols; j < x->top_pitch; j++)
        top[j] = ZERO;
}

INLINE void store_top(const packed *x, global stored *data, matrix a) {
    for (int j = 0; j < x->cols; j++)
        for (int k = 0; k < x->cols; k++)
            store(data, index_of(a, k, j), top_row(x, k)[j]);
}

/* Divides column k, and takes it times its row of `top` from the columns up to `end`. */
INLINE void eliminate(global strip *row, global const scalar *top, int k, int end, divisor pivot) {
    strip factor = row[k] = strip_times(pivot.inverse, scaled_strip(row[k], pivot.scale));
    EACH_OF (j, 1, end - k)
        row[k + j] = add_product(row[k + j], -top[k + j], factor);
}

OUT_OF_LINE void factor_strips(const packed *restrict x, global int *pivots, global int *info,
                               const panel *restrict p) {
    for (int col = 0; col < x->cols; col += BLOCK) {
        int end = min(col + BLOCK, x->cols);
        if (col > 0)
            subtract_columns(x, col, col, 0, col, x->top + col);
        search found = {ZERO_STRIP, ZERO_STRIP};
        for (int s = col / STRIP; s < x->count; s++)
            look_at(&found, strips_at(x, s)[col], s);
        for (int k = col; k < end; k++) {
            int row = winner_of(found, k);
            finish_row(x, row, k);
            global const scalar *top = top_row(x, k);
            pivots[index_of(p->results, k, 0)] = p->first + row + 1;
            report(info, p, k, is_zero(top[k]));
            divisor pivot = divisor_of(top[k]);
            found = (search){ZERO_STRIP, ZERO_STRIP};
            for (int s = k / STRIP; s < x->count; s++) {
                eliminate(strips_at(x, s), top, k, end, pivot);
                if (k + 1 < end)
                    look_at(&found, strips_at(x, s)[k + 1], s);
            }
        }
        for (int j = end; j < x->cols; j += STRIP)
            solve_rows(x, col, (global stored *)x->top + j, x->top_pitch);
    }
}
