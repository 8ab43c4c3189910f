/* QR's panel on a CPU. A block is factored a column at a time, and its reflectors then reach the
 * columns to its right together. Meanwhile its rows down to the diagonal are set aside and leave
 * zeros, so no vector needs a mask. */

typedef stored result;

/* sum + x' y, lane by lane. */
INLINE strip add_dot(strip sum, strip x, strip y) {
    if (IS_COMPLEX)
        return (strip){x.first * y.first + (x.second * y.second + sum.first),
                       x.first * y.second + (sum.second - x.second * y.first)};
    return (strip){x.first * y.first + sum.first, x.second * y.second + sum.second};
}

#define FOLD PASTE(FOLD_, LANES)

INLINE scalar total_of(strip x) {
#if IS_COMPLEX
    return (scalar)(FOLD(x.first), FOLD(x.second));
#else
    return FOLD(x.first + x.second);
#endif
}

/* Turns column k into the reflector's vector. */
INLINE reflector make_reflector(const packed *x, int k, scalar alpha) {
    open_strip largest = {ZERO_STRIP};
    for (int s = k / STRIP; s < x->count; s++) {
        strip y = strips_at(x, s)[k], most = largest.whole;
        largest.whole = (strip){fabs(y.first) > most.first ? fabs(y.first) : most.first,
                                fabs(y.second) > most.second ? fabs(y.second) : most.second};
    }
    int exponent = LEAST_EXPONENT;
    for (int i = 0; i < 2 * LANES; i++)
        exponent = max(exponent, exponent_of(from_real(largest.parts[i])));
    strip squares = ZERO_STRIP;
    for (int s = k / STRIP; s < x->count; s++) {
        strip y = scaled_strip(strips_at(x, s)[k], scale_for(exponent));
        squares = add_dot(squares, y, y);
    }
    reflector h = reflector_of(alpha, real_part(total_of(squares)), exponent);
    for (int s = k / STRIP; s < x->count; s++)
        strips_at(x, s)[k] =
            strip_times(h.factor, scaled_strip(strips_at(x, s)[k], scale_for(exponent)));
    return h;
}

/* Reflects the `cols` columns after k, whose elements in row k are `top`. */
INLINE void reflect_neighbours(const packed *x, int k, scalar tau, int cols, scalar *top) {
    strip dots[BLOCK];
    IN_BLOCK (j)
        dots[j] = ZERO_STRIP;
    for (int s = k / STRIP; s < x->count; s++) {
        global const strip *row = strips_at(x, s) + k;
        EACH_OF (j, 1, cols + 1)
            dots[j] = add_dot(dots[j], row[0], row[j]);
    }
    scalar gained[BLOCK] = {ZERO};
    EACH_OF (j, 1, cols + 1) {
        gained[j] = -multiply(conjugated(tau), top[j] + total_of(dots[j]));
        top[j] += gained[j];
    }
    for (int s = x->count - 1; s >= k / STRIP; s--) { /* the last are still in the cache */
        global strip *row = strips_at(x, s) + k;
        strip v = row[0];
        EACH_OF (j, 1, cols + 1)
            row[j] = add_product(row[j], gained[j], v);
    }
}

/* The products of the block at `first` with TOGETHER columns. A real one's sums take only half of a
 * strip. Columns past the last stand for it. */
#define TOGETHER (IS_COMPLEX ? 1 : 2)

INLINE void take_dots(scalar dots[][BLOCK], const packed *x, int first, int col) {
    strip sums[BLOCK];
    IN_BLOCK (i)
        sums[i] = ZERO_STRIP;
    int one = min(col, x->cols - 1), other = min(col + 1, x->cols - 1);
    for (int s = first / STRIP; s < x->count; s++) {
        global const strip *row = strips_at(x, s);
        strip y = row[one], z = row[other];
        IN_BLOCK (i) {
            strip v = row[first + i];
            sums[i] = IS_COMPLEX
                          ? add_dot(sums[i], v, y)
                          : (strip){v.first * y.first + (v.second * y.second + sums[i].first),
                                    v.first * z.first + (v.second * z.second + sums[i].second)};
        }
    }
    IN_BLOCK (i) {
#if IS_COMPLEX
        dots[0][i] = total_of(sums[i]);
#else
        dots[0][i] = FOLD(sums[i].first);
        dots[1][i] = FOLD(sums[i].second);
#endif
    }
}

/* The block at `first` is V, with its ones and zeros. A column loses a multiple of each vector,
 * which follows from its product with that, less what the vectors before have taken. */
INLINE void reflect_rest(const packed *x, int first, const scalar taus[BLOCK]) {
    scalar gram[BLOCK][BLOCK], dots[BLOCK][BLOCK];
    for (int col = first; col < x->cols; col += BLOCK) {
        NO_UNROLL
        for (int j = 0; j < BLOCK; j += TOGETHER)
            take_dots((col == first ? gram : dots) + j, x, first, col + j);
        if (col == first)
            continue;
        scalar lost[BLOCK][BLOCK];
        IN_BLOCK (i)
            IN_BLOCK (j) {
                scalar dot = dots[j][i];
                EACH_OF (k, 0, i)
                    dot = multiply_add(-gram[k][i], lost[k][j], dot);
                top_row(x, i)[j] = lost[i][j] = multiply(conjugated(taus[i]), dot);
            }
        subtract_columns(x, first, col, first, first + BLOCK, x->top);
    }
}

OUT_OF_LINE void factor_strips(const packed *restrict x, global stored *tau, global int *info,
                               const panel *restrict p) {
    for (int col = 0; col < x->cols; col += BLOCK) {
        int cols = min(x->cols - col, BLOCK), top = col / STRIP * STRIP;
        scalar aside[STRIP + BLOCK][BLOCK], taus[BLOCK];
        for (int row = top; row < col + cols; row++) {
            scalar *mine = aside[row - top];
            for (int j = 0; j < cols; j++) {
                mine[j] = element_at(x, row, col + j);
                set_element(x, row, col + j, ZERO);
            }
            int k = row - col;
            if (k < 0)
                continue;
            reflector h = make_reflector(x, row, mine[k]);
            mine[k] = h.beta;
            store(tau, index_of(p->results, row, 0), taus[k] = h.tau);
            if (k + 1 < cols && !is_zero(h.tau))
                reflect_neighbours(x, row, h.tau, cols - 1 - k, mine + k);
        }
        if (col + BLOCK < x->cols) {
            for (int i = 0; i < BLOCK; i++)
                for (int j = 0; j <= i; j++)
                    set_element(x, col + i, col + j, i == j ? ONE : aside[col + i - top][j]);
            reflect_rest(x, col, taus);
        }
        for (int row = top; row < col + cols; row++)
            for (int j = 0; j < cols; j++)
                set_element(x, row, col + j, aside[row - top][j]);
    }
}
