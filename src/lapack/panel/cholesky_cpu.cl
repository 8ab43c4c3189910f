/* Cholesky's panel on a CPU. A block of columns loses the products of all those to its left, and is
 * solved with its diagonal block while it is still in registers. */

typedef stored result;

typedef struct {
    scalar below[BLOCK][BLOCK];
    real roots[BLOCK], inverses[BLOCK];
} diagonal_block;

/* What is left of strip s of the block at `col`. Columns past the last stand for it. */
INLINE void catch_up(strip left[BLOCK], const packed *x, int s, int col) {
    global const strip *row = strips_at(x, s);
    global const real *factors[BLOCK];
    find_rows(factors, x, col);
    IN_BLOCK (j)
        left[j] = ZERO_STRIP;
    for (int k = 0; k < col; k++)
        IN_BLOCK (j)
            left[j] = add_product(left[j], conjugated(FACTOR_AT(factors[j], k)), row[k]);
    IN_BLOCK (j)
        left[j] = strip_difference(row[min(col + j, x->cols - 1)], left[j]);
}

INLINE void store_block(const packed *x, int s, int col, const strip block[BLOCK]) {
    IN_BLOCK (j)
        strips_at(x, s)[col + j] = block[j];
}

/* Gives the first column, from 1, whose pivot is not positive; or 0. */
INLINE int factor_diagonal(diagonal_block *d, const packed *x, int col) {
    int cols = min(x->cols - col, BLOCK), failed = 0;
    IN_BLOCK (j) {
        scalar left[BLOCK];
        EACH_OF (i, j, BLOCK) {
            left[i] = i < cols ? element_at(x, col + i, col + j) : from_real(i == j);
            EACH_OF (k, 0, j)
                left[i] = multiply_add(-d->below[i][k], conjugated(d->below[j][k]), left[i]);
        }
        failed = failed || real_part(left[j]) > 0 ? failed : j + 1;
        d->roots[j] = sqrt(real_part(left[j]));
        d->inverses[j] = 1 / d->roots[j];
        EACH_OF (i, j + 1, BLOCK)
            d->below[i][j] = left[i] * d->inverses[j];
    }
    return failed;
}

INLINE void solve(strip block[BLOCK], const diagonal_block *d) {
    IN_BLOCK (j) {
        EACH_OF (k, 0, j)
            block[j] = add_product(block[j], -conjugated(d->below[j][k]), block[k]);
        block[j] = scaled_strip(block[j], d->inverses[j]);
    }
}

OUT_OF_LINE void factor_strips(const packed *restrict x, global stored *unused, global int *info,
                               const panel *restrict p) {
    for (int col = 0, failed = 0; col < x->cols && !failed; col += BLOCK) {
        int end = min(col + BLOCK, x->cols), first = col / STRIP, below = (end - 1) / STRIP + 1;
        strip block[BLOCK];
        for (int s = first; s < below; s++) {
            catch_up(block, x, s, col);
            store_block(x, s, col, block);
        }
        diagonal_block d;
        failed = factor_diagonal(&d, x, col);
        report(info, p, col, failed);
        for (int s = first; s < x->count; s++) {
            if (s < below)
                IN_BLOCK (j)
                    block[j] = strips_at(x, s)[col + j];
            else
                catch_up(block, x, s, col);
            solve(block, &d);
            store_block(x, s, col, block);
        }
        IN_BLOCK (j)
            if (col + j < end)
                set_element(x, col + j, col + j, from_real(d.roots[j]));
    }
}
