/* A bundle of columns on a CPU, which are added to sums in the first cache. */

#define CHAINS 4

OUT_OF_LINE void add_piece(const task *t, long j, long i, long end, scalar *sums) {
    global const stored *column = t->a + col_start(t->av, j);
    scalar x = x_element(t, j);
    NO_UNROLL
    for (; t->av.row_stride == 1 && i + LANES <= end; i += LANES)
        *(wide_in_memory *)(sums + i) += multiply_wide(load_wide(column, i, 1, LANES), spread(x));
    NO_UNROLL
    for (; i < end; i++)
        sums[i] = multiply_add(load(column, i * t->av.row_stride), x, sums[i]);
}

/* A walk over the columns of a bundle, and their elements of x. */
typedef struct {
    global const stored *line, *x;
    long step, curve, x_step;
    long left;
} columns;

INLINE columns columns_of(const task *t, bundle b) {
    long start = col_start(t->av, b.first);
    return (columns){t->a + start,
                     t->x + b.first * t->xv.row_stride,
                     col_start(t->av, b.first + b.apart) - start,
                     t->av.col_curve,
                     b.apart * t->xv.row_stride,
                     b.count};
}

INLINE columns next_column(columns c) {
    return (columns){c.line + c.step, c.x + c.x_step, c.step + c.curve,
                     c.curve,         c.x_step,       c.left - 1};
}

/* To `wides` wides of sums from row i. Each is a chain that hides the others' waits. */
INLINE void add_columns(const task *t, columns c, long i, int wides, long ahead, scalar *sums) {
    wide_in_memory *to = (wide_in_memory *)(sums + i);
    parted totals[CHAINS];
    UNROLL
    for (int w = 0; w < CHAINS; w++)
        totals[w] = begin_parted(w < wides ? to[w] : WIDE_ZERO);
    NO_UNROLL
    for (c.line += i; c.left > 0; c = next_column(c)) {
        parted x = spread_parts(c.x);
        UNROLL
        for (int w = 0; w < CHAINS; w++)
            if (w < wides) {
                foresee_wide(c.line + ahead, w);
                totals[w] = add_parted(totals[w], load_whole(c.line + w * LANES), x);
            }
    }
    UNROLL
    for (int w = 0; w < CHAINS; w++)
        if (w < wides)
            to[w] = joined(totals[w], t->xv.conjugate);
}

/* The whole wides from row i to `end`. Gives the row at which it stopped. */
INLINE long add_whole_wides(const task *t, bundle b, long i, long end, scalar *sums) {
    columns c = columns_of(t, b);
    NO_UNROLL
    for (; i + CHAINS * LANES <= end; i += CHAINS * LANES)
        add_columns(t, c, i, CHAINS, LEAD, sums);
    NO_UNROLL
    for (; i + LANES <= end; i += LANES)
        add_columns(t, c, i, 1, LEAD, sums);
    return i;
}

/* The same by pairs of wides, for a full bundle. With a load of its own for each column, the
 * processor sees their strides and runs ahead, which counts where they come from memory. If it
 * `finishes`, the last pair reaches back, and starts from the sums as they were. */
INLINE long add_pairs(const task *t, bundle b, long i, long end, bool finishes, scalar *sums) {
    if (b.count < LINES || i + 2 * LANES > end)
        return i;
    global const stored *lines[LINES];
    parted x[LINES];
    columns c = columns_of(t, b);
    UNROLL
    for (int l = 0; l < LINES; l++, c = next_column(c)) {
        lines[l] = c.line;
        x[l] = spread_parts(c.x);
    }
    wide_in_memory *last = (wide_in_memory *)(sums + end) - 2;
    wide before[] = {last[0], last[1]};
    NO_UNROLL
    for (;; i = end - 2 * LANES) {
        NO_UNROLL
        for (; i + 2 * LANES <= end; i += 2 * LANES) {
            wide_in_memory *to = (wide_in_memory *)(sums + i);
            parted first = begin_parted(to[0]), second = begin_parted(to[1]);
            UNROLL
            for (int l = 0; l < LINES; l++) {
                first = add_parted(first, load_leading(lines[l] + i, 0), x[l]);
                second = add_parted(second, load_leading(lines[l] + i, 1), x[l]);
            }
            to[0] = joined(first, t->xv.conjugate);
            to[1] = joined(second, t->xv.conjugate);
        }
        if (i == end || !finishes)
            return i;
        last[0] = before[0];
        last[1] = before[1];
    }
}

INLINE void sum_down_columns(const task *t, bundle b, range rows, scalar *sums) {
    range common = common_part(rows, b, t->av.above, t->av.below);
    range any = masked_part(t->av, rows, b);
    bool masks = any.first < any.end;
    if (masks || common.first < common.end) {
        /* A wide of sums is read where the last bundle wrote it, or the read would stall. */
        long i = masks ? any.first - (any.first - rows.first & (LANES - 1)) : common.first;
        NO_UNROLL
        for (;; i += LANES) {
            if (t->av.row_stride == 1 && i >= common.first) {
                i = add_pairs(t, b, i, common.end, !masks, sums);
                i = add_whole_wides(t, b, i, common.end, sums);
            }
            if (i >= any.end || !masks)
                break;
            parted total = begin_parted(*(wide_in_memory *)(sums + i));
            wide places = first_lanes(any.end - i);
            real first = b.first - t->av.above - i, last = b.first + t->av.below - i;
            NO_UNROLL
            for (columns c = columns_of(t, b); c.left > 0; c = next_column(c), first++, last++)
                total = add_masked(total, load_whole(c.line + i), spread_parts(c.x), places, first,
                                   last);
            *(wide_in_memory *)(sums + i) = joined(total, t->xv.conjugate);
        }
        NO_UNROLL
        for (; i < common.end && !masks; i++) {
            scalar total = sums[i];
            NO_UNROLL
            for (columns c = columns_of(t, b); c.left > 0; c = next_column(c))
                total = multiply_add(load(c.line, i * t->av.row_stride),
                                     conjugate_if(t->xv.conjugate, load(c.x, 0)), total);
            sums[i] = total;
        }
    }
    if (masks || (common.first == rows.first && common.end == rows.end))
        return;
    NO_UNROLL
    for (long l = 0, j = b.first; l < b.count; l++, j += b.apart) {
        range mine = overlap(rows, j - t->av.above, j + t->av.below + 1);
        if (mine.first < common.first)
            add_piece(t, j, mine.first, min(mine.end, common.first), sums);
        if (common.end < mine.end)
            add_piece(t, j, common.end, mine.end, sums);
    }
}
