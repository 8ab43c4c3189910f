/* Forward substitution on a CPU for one right-hand side, walking A the way that A is stored. */

typedef struct {
    global const stored *a_data;
    triangle a;
    global stored *x;
    right_sides b;
    scalar alpha;
} system;

INLINE scalar unknown(const system *s, long row) {
    return load(s->x, side_at(&s->b, row, 0));
}

/* `sum` is the product of the row with the unknowns above it. */
INLINE void find_unknown(const system *s, long row, scalar sum) {
    scalar rest = scaled(s->alpha, unknown(s, row)) - sum;
    store(s->x, side_at(&s->b, row, 0), multiply(rest, pivot_reciprocal(s->a_data, &s->a, row)));
}

INLINE void solve_by_rows(const system *s) {
    for (long row = 0; row < s->a.size; row++) {
        long k = max(row - s->a.band, 0L);
        long at = triangle_at(&s->a, row, k);
        scalar sums[2] = {ZERO, ZERO}; /* taken in turn, to halve the chain of additions */
        for (; k < row; k++, at += s->a.col_stride) {
            scalar entry = conjugate_if(s->a.conjugate, load(s->a_data, at));
            scalar sum = multiply_add(entry, unknown(s, k), sums[0]);
            sums[0] = sums[1];
            sums[1] = sum;
        }
        find_unknown(s, row, sums[0] + sums[1]);
    }
}

/* ROWS rows at a time, so that their sums are kept apart from x, in full precision. */
INLINE void solve_by_columns(const system *s) {
    for (long top = 0; top < s->a.size; top += ROWS) {
        long end = min(top + ROWS, s->a.size);
        scalar sums[ROWS] = {ZERO};
        for (long k = max(top - s->a.band, 0L); k < end; k++) {
            if (k >= top)
                find_unknown(s, k, sums[k - top]);
            scalar factor = unknown(s, k);
            long row = max(k + 1, top);
            long at = triangle_at(&s->a, row, k);
            for (; row < min(k + s->a.band + 1, end); row++, at += s->a.row_stride) {
                scalar entry = conjugate_if(s->a.conjugate, load(s->a_data, at));
                sums[row - top] = multiply_add(entry, factor, sums[row - top]);
            }
        }
    }
}

kernel GROUP_OF(1) void solve_vector(global const stored *a_data, triangle a, global stored *x,
                                     right_sides b, scalar alpha) {
    system s = {a_data, a, x, b, alpha};
    if (a.row_bend || (!a.col_bend && abs(a.col_stride) < abs(a.row_stride)))
        solve_by_rows(&s);
    else
        solve_by_columns(&s);
}
