/* A block of a band on a CPU, bundle after bundle, along whichever lines are adjacent in memory. */

#define SHORT_LINE_BYTES 2048
#define LINES_AHEAD (3 * LINES) /* a bundle that spans more is left to the prefetcher */

/* Short lines lie one after another, but a bundle's loads hop too much for the prefetcher. */
INLINE void foresee_short_lines(const task *t, long line, int count) {
    view a = t->p.by_rows ? transposed(t->av) : t->av;
    if (a.col_stride * sizeof(stored) > SHORT_LINE_BYTES || a.col_curve || a.row_stride != 1)
        return;
    global const stored *start = t->a + max(line - a.above, 0L) + line * a.col_stride;
    for (long i = 0; i < count * (a.col_stride + 1); i += 64 / sizeof(stored))
        FORESEE(start + i);
}

INLINE void add_lines(const task *t, range rows, range cols, scalar *sums) {
    range lines = t->p.by_rows ? rows : cols;
    int most = t->p.by_rows ? ROW_LINES : LINES;
    for (long done = 0;; done++) {
        bundle b = next_bundle(t->av, lines, done, most);
        if (b.count == 0)
            break;
        if (b.apart * most <= LINES_AHEAD)
            foresee_short_lines(t, lines.first + done * most + LINES_AHEAD, b.count);
        if (t->p.by_rows)
            sum_along_rows(t, b, cols, sums);
        else
            sum_down_columns(t, b, rows, sums);
    }
}
