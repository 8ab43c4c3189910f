/* A bundle of rows on a CPU, each of which has its sums in registers. */

#define ROW_LINES (IS_COMPLEX && sizeof(wide) < 64 ? 4 : LINES) /* so that they fit */

/* Unconjugated. A call of `gather` would drive the loop's sums from the registers. */
INLINE parted x_parts(const task *t, long j) {
    if (t->xv.row_stride == 1)
        return parts_of(load_whole(t->x + j));
    lanes x;
    UNROLL
    for (int i = 0; i < LANES; i++)
        x.each[i] = load(t->x, (j + i) * t->xv.row_stride);
    return parts_of(x.all);
}

OUT_OF_LINE scalar dot_piece(const task *t, global const stored *row, long first, long end) {
    wide sums = WIDE_ZERO;
    long j = first;
    NO_UNROLL
    for (; t->av.col_stride == 1 && j + LANES <= end; j += LANES)
        sums = multiply_add_wide(load_wide(row, j, 1, LANES), load_down(t->x, t->xv, j, 0, LANES),
                                 sums);
    scalar sum = j > first ? sum_lanes(sums) : ZERO;
    NO_UNROLL
    for (; j < end; j++)
        sum = multiply_add(load(row, j * t->av.col_stride), x_element(t, j), sum);
    return sum;
}

INLINE void sum_along_rows(const task *t, bundle b, range cols, scalar *sums) {
    range common = common_part(cols, b, t->av.below, t->av.above);
    range any = masked_part(transposed(t->av), cols, b);
    bool masks = any.first < any.end;
    if (masks || common.first < common.end) {
        global const stored *lines[ROW_LINES];
        parted totals[ROW_LINES];
        UNROLL
        for (int l = 0; l < ROW_LINES; l++) {
            lines[l] = t->a + row_start(t->av, line_of(b, l));
            totals[l] = begin_parted(WIDE_ZERO);
        }
        long j = masks ? any.first : common.first;
        NO_UNROLL
        for (;; j += LANES) {
            NO_UNROLL
            for (; t->av.col_stride == 1 && j >= common.first && j + LANES <= common.end;
                 j += LANES) {
                parted x = x_parts(t, j);
                UNROLL
                for (int l = 0; l < ROW_LINES; l++)
                    totals[l] = add_parted(totals[l], load_leading(lines[l] + j, 0), x);
            }
            if (j >= any.end || !masks)
                break;
            parted x = x_parts(t, j);
            wide places = first_lanes(any.end - j);
            real first = b.first - t->av.below - j, last = b.first + t->av.above - j;
            UNROLL
            for (int l = 0; l < ROW_LINES; l++)
                totals[l] = add_masked(totals[l], load_whole(lines[l] + j), x, places - (real)l,
                                       first, last);
        }
        scalar sum[ROW_LINES];
        UNROLL
        for (int l = 0; l < ROW_LINES; l++)
            sum[l] = sum_lanes(joined(totals[l], t->xv.conjugate));
        NO_UNROLL
        for (; j < common.end && !masks; j++) {
            UNROLL
            for (int l = 0; l < ROW_LINES; l++)
                sum[l] =
                    multiply_add(load(lines[l], j * t->av.col_stride), x_element(t, j), sum[l]);
        }
        UNROLL
        for (int l = 0; l < ROW_LINES; l++)
            if (l < b.count)
                sums[line_of(b, l)] += sum[l];
    }
    if (masks || (common.first == cols.first && common.end == cols.end))
        return;
    NO_UNROLL
    for (long l = 0, i = b.first; l < b.count; l++, i += b.apart) {
        global const stored *row = t->a + row_start(t->av, i);
        range mine = overlap(cols, i - t->av.below, i + t->av.above + 1);
        if (mine.first < common.first)
            sums[i] += dot_piece(t, row, mine.first, min(mine.end, common.first));
        if (common.end < mine.end)
            sums[i] += dot_piece(t, row, common.end, mine.end);
    }
}
