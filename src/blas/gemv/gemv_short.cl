/* A full matrix with short lines on a CPU, where a bundle would cost more than its products. Lines
 * go by whole wides, which read on into the next line; so the last few are left to bundles. */

#define SHORT_AHEAD (8192 / sizeof(stored))

/* Of `lines`, which are the columns of `a`, where those end that can be read so. */
INLINE long end_of_short(view a, range lines, long length) {
    if (!is_full(a) || a.row_stride != 1 || a.col_stride < 1 || length < 1 ||
        length > CHAINS * LANES)
        return lines.first;
    return max(min(a.cols - 1 - CHAINS * LANES / a.col_stride, lines.end), lines.first);
}

INLINE long ahead_of(view a) {
    return max((long)SHORT_AHEAD / a.col_stride, (long)LINES) * a.col_stride;
}

/* What is read on goes to sums past the last row, which nobody reads. Gives the columns left. */
INLINE range add_short_columns(const task *t, range rows, range cols, scalar *sums) {
    long length = rows.end - rows.first;
    long end = end_of_short(t->av, cols, length);
    if (end == cols.first)
        return cols;
    columns c = columns_of(t, (bundle){cols.first, 1});
    c.left = end - cols.first;
    if (length <= LANES)
        add_columns(t, c, rows.first, 1, ahead_of(t->av), sums);
    else
        add_columns(t, c, rows.first, CHAINS, ahead_of(t->av), sums);
    return (range){end, cols.end};
}

/* Gives the rows left. */
INLINE range add_short_rows(const task *t, range rows, range cols, scalar *sums) {
    long length = cols.end - cols.first;
    long end = end_of_short(transposed(t->av), rows, length);
    if (end == rows.first)
        return rows;
    int last = (length - 1) / LANES;
    parted x[CHAINS];
    NO_UNROLL
    for (int w = 0; w <= last; w++)
        x[w] = parts_of(load_down(t->x, t->xv, cols.first + w * LANES, 0, length - w * LANES));
    wide places = first_lanes(length - last * LANES);
    global const stored *row = t->a + rows.first * t->av.row_stride + cols.first;
    long ahead = ahead_of(transposed(t->av));
    NO_UNROLL
    for (long i = rows.first; i < end; i++, row += t->av.row_stride) {
        FORESEE(row + ahead + last * LANES);
        wide tail = masked(load_whole(row + last * LANES), places, 0, LANES);
        parted total = add_parted(begin_parted(-WIDE_ZERO), tail, x[last]);
        NO_UNROLL
        for (int w = 0; w < last; w++) {
            FORESEE(row + ahead + w * LANES);
            total = add_parted(total, load_whole(row + w * LANES), x[w]);
        }
        sums[i] += sum_lanes(joined(total, false));
    }
    return (range){end, rows.end};
}
