/* Arithmetic on BLOCK columns or rows of a panel in strips, with the sums in registers. */

INLINE strip scaled_strip(strip x, real factor) {
    return (strip){x.first * factor, x.second * factor};
}

INLINE strip strip_times(scalar factor, strip x) {
    return IS_COMPLEX ? add_product(ZERO_STRIP, factor, x) : scaled_strip(x, real_part(factor));
}

INLINE strip strip_difference(strip x, strip y) {
    return (strip){x.first - y.first, x.second - y.second};
}

#define IN_BLOCK(j) _Pragma("unroll") for (int j = 0; j < BLOCK; j++)
#define EACH_OF(j, first, end)                                                                     \
    IN_BLOCK (j)                                                                                   \
        if (j >= (first) && j < (end))

/* BLOCK rows from a multiple of that, whose elements FACTOR_AT reads. Those past the last strip lie
 * in it. */
INLINE void find_rows(global const real *rows[BLOCK], const packed *x, uint first) {
    IN_BLOCK (i) {
        uint row = first + i / STRIP * STRIP;
        global const strip *strips = strips_at(x, min(row / STRIP, x->count - 1U));
        rows[i] = (global const real *)strips + row % STRIP + i % STRIP;
    }
}

#define FACTOR_AT(row, col) LANE(row, (col)*2L * LANES)

/* Takes columns [first, end) from the block at `col`, each times its row of `factors`, from the
 * strip with row `top` down. */
INLINE void subtract_columns(const packed *x, int top, int col, int first, int end,
                             global const scalar *factors) {
    for (int s = top / STRIP; s < x->count; s++) {
        global strip *row = strips_at(x, s);
        global const scalar *factor = factors;
        strip sums[BLOCK];
        IN_BLOCK (j)
            sums[j] = ZERO_STRIP;
        for (int k = first; k < end; k++, factor += x->top_pitch)
            IN_BLOCK (j)
                sums[j] = add_packed_product(sums[j], factor + j, row[k]);
        IN_BLOCK (j)
            if (col + j < x->cols)
                row[col + j] = strip_difference(row[col + j], sums[j]);
    }
}

/* Solves the block of rows from `first` of a strip of columns, whose rows lie `pitch` apart, with
 * the unit lower triangle of `top`. The rows above are solved. */
INLINE void solve_rows(const packed *x, int first, global stored *u, int pitch) {
    global const scalar *l[BLOCK];
    strip sums[BLOCK];
    IN_BLOCK (i) {
        l[i] = top_row(x, min(first + i, x->cols - 1));
        sums[i] = ZERO_STRIP;
    }
    for (long k = 0; k < first; k++, u += pitch) {
        strip solved = load_strip(u);
        IN_BLOCK (i)
            sums[i] = add_packed_product(sums[i], l[i] + k, solved);
    }
    EACH_OF (k, 0, x->cols - first) {
        strip solved = strip_difference(load_strip(u + k * pitch), sums[k]);
        store_strip(u + k * pitch, solved);
        EACH_OF (i, k + 1, BLOCK)
            sums[i] = add_packed_product(sums[i], l[i] + first + k, solved);
    }
}
