/* One work-item takes a block of rows and a share of their columns. It follows LINES lines of
 * memory at once, in vectors where all are stored, and by elements at their ragged ends. */

#define LINES 8
#define BLOCK_BYTES 16384 /* of sums: as in gemv.c */

typedef struct {
    long first, end;
} range;

INLINE range overlap(range a, long first, long end) {
    return (range){max(a.first, first), min(a.end, end)};
}

/* The whole vectors that `count` lines from line `line` have in common, within `limits`. Line l
 * holds l - before to l + after. */
INLINE range common_vectors(range limits, long line, long count, long before, long after,
                            long stride) {
    range common = overlap(limits, line + LINES - 1 - before, line + after + 1);
    if (count < LINES || stride != 1 || common.end - common.first < LANES)
        return (range){limits.end, limits.end};
    common.end -= (common.end - common.first) % LANES;
    return common;
}

static __attribute__((noinline)) scalar dot_piece(const task *t, global const stored *row,
                                                  long first, long end) {
    wide sums = WIDE_ZERO;
    long j = first;
    NO_UNROLL
    for (; t->av.col_stride == 1 && j + LANES <= end; j += LANES)
        sums += multiply_wide(load_wide(row, j, 1, LANES), load_down(t->x, t->xv, j, 0, LANES));
    scalar sum = j > first ? sum_lanes(sums) : ZERO;
    NO_UNROLL
    for (; j < end; j++)
        sum = multiply_add(load(row, j * t->av.col_stride), x_element(t, j), sum);
    return sum;
}

INLINE void sum_along_rows(const task *t, range rows, range cols, scalar *sums) {
    for (long top = rows.first; top < rows.end; top += LINES) {
        int count = (int)min(rows.end - top, (long)LINES);
        range common = common_vectors(cols, top, count, t->av.below, t->av.above, t->av.col_stride);
        global const stored *lines[LINES];
        wide totals[LINES];
        UNROLL
        for (int l = 0; l < LINES; l++) {
            lines[l] = t->a + row_start(t->av, top + l);
            totals[l] = WIDE_ZERO;
        }
        NO_UNROLL
        for (long j = common.first; j < common.end; j += LANES) {
            wide x = load_down(t->x, t->xv, j, 0, LANES);
            UNROLL
            for (int l = 0; l < LINES; l++)
                totals[l] += multiply_wide(load_wide(lines[l], j, 1, LANES), x);
        }
        scalar *sum = sums + (top - rows.first);
        UNROLL
        for (int l = 0; l < LINES; l++)
            sum[l] = sum_lanes(totals[l]);
        NO_UNROLL
        for (int l = 0; l < count; l++) {
            global const stored *row = t->a + row_start(t->av, top + l);
            range mine = overlap(cols, top + l - t->av.below, top + l + t->av.above + 1);
            if (mine.first < common.first)
                sum[l] += dot_piece(t, row, mine.first, min(mine.end, common.first));
            if (common.end < mine.end)
                sum[l] += dot_piece(t, row, common.end, mine.end);
        }
    }
}

/* `sums` is indexed by row. */
static __attribute__((noinline)) void add_piece(const task *t, long j, long i, long end,
                                                scalar *sums) {
    global const stored *column = t->a + col_start(t->av, j);
    scalar x = x_element(t, j);
    NO_UNROLL
    for (; t->av.row_stride == 1 && i + LANES <= end; i += LANES)
        *(wide_in_memory *)(sums + i) += multiply_wide(load_wide(column, i, 1, LANES), spread(x));
    NO_UNROLL
    for (; i < end; i++)
        sums[i] = multiply_add(load(column, i * t->av.row_stride), x, sums[i]);
}

INLINE void sum_down_columns(const task *t, range rows, range cols, scalar *block) {
    scalar *sums = block - rows.first;
    for (long i = rows.first; i < rows.end; i++)
        sums[i] = ZERO;
    for (long left = cols.first; left < cols.end; left += LINES) {
        int count = (int)min(cols.end - left, (long)LINES);
        range common =
            common_vectors(rows, left, count, t->av.above, t->av.below, t->av.row_stride);
        if (common.first < common.end) {
            global const stored *lines[LINES];
            wide x[LINES];
            UNROLL
            for (int l = 0; l < LINES; l++) {
                lines[l] = t->a + col_start(t->av, left + l);
                x[l] = spread(x_element(t, left + l));
            }
            NO_UNROLL
            for (long i = common.first; i < common.end; i += LANES) {
                wide total = *(wide_in_memory *)(sums + i);
                UNROLL
                for (int l = 0; l < LINES; l++)
                    total += multiply_wide(load_wide(lines[l], i, 1, LANES), x[l]);
                *(wide_in_memory *)(sums + i) = total;
            }
        }
        NO_UNROLL
        for (long j = left; j < left + count; j++) {
            range mine = overlap(rows, j - t->av.above, j + t->av.below + 1);
            if (mine.first < common.first)
                add_piece(t, j, mine.first, min(mine.end, common.first), sums);
            if (common.end < mine.end)
                add_piece(t, j, common.end, mine.end, sums);
        }
    }
}

kernel GROUP_OF(1) void gemv(plan p, scalar alpha, global const stored *a, view av,
                             global const stored *x, view xv, scalar beta, global stored *y,
                             view yv, global scalar *parts) {
    long split = get_group_id(0) / p.row_groups;
    long top = get_group_id(0) % p.row_groups * p.rows;
    range rows = {top, min(top + p.rows, av.rows)};
    range cols = overlap((range){0, av.cols}, top - av.below, rows.end + av.above);
    long share = (max(cols.end - cols.first, 0L) / (p.splits * LINES) + 1) * LINES;
    cols = overlap(cols, cols.first + split * share, cols.first + (split + 1) * share);

    task t = make_task(p, alpha, a, av, x, xv, beta, y, yv, parts);
    scalar sums[BLOCK_BYTES / sizeof(scalar)];
    if (p.stage < ADD_PARTS && p.by_rows)
        sum_along_rows(&t, rows, cols, sums);
    else if (p.stage < ADD_PARTS)
        sum_down_columns(&t, rows, cols, sums);
    for (long i = top; i < rows.end; i++)
        deliver(&t, i, (int)split, p.stage < ADD_PARTS ? sums[i - top] : add_parts(&t, i, 0, 1));
}
