/* One work-item takes a block of rows and a share of their columns: by bundles of lines, line by
 * line, or by diagonals, as suits the band's breadth. */

#define FEW_DIAGONALS 12
#define STREAM_AHEAD (8192 / sizeof(stored))

/* The last wide of a line reaches back. These of its lanes are new, `count` being left. */
INLINE wide last_lanes(wide x, long count) {
    return first_lanes(LANES) >= (real)(LANES - count) ? x : WIDE_ZERO;
}

INLINE scalar stream_row(const task *t, global const stored *row, range at) {
    wide sums = WIDE_ZERO;
    long j = at.first, last = at.end - LANES;
    NO_UNROLL
    for (; j < last; j += LANES) {
        FORESEE(row + j + STREAM_AHEAD);
        sums = multiply_add_wide(load_whole(row + j), load_down(t->x, t->xv, j, 0, LANES), sums);
    }
    FORESEE(row + j + STREAM_AHEAD);
    wide x = load_down(t->x, t->xv, last, 0, LANES);
    return sum_lanes(multiply_add_wide(last_lanes(load_whole(row + last), at.end - j),
                                       last_lanes(x, at.end - j), sums));
}

INLINE void stream_column(global const stored *column, wide x, range at, scalar *sums) {
    long last = at.end - LANES;
    wide tail = multiply_add_wide(load_whole(column + last), x, *(wide_in_memory *)(sums + last));
    NO_UNROLL
    for (long i = at.first; i < last; i += LANES) {
        FORESEE(column + i + STREAM_AHEAD);
        wide_in_memory *sum = (wide_in_memory *)(sums + i);
        *sum = multiply_add_wide(load_whole(column + i), x, *sum);
    }
    FORESEE(column + last + STREAM_AHEAD);
    *(wide_in_memory *)(sums + last) = tail;
}

/* A band's lines lie one after another, and memory is fastest when read so. Bundles win where lines
 * are very short, and for long columns, whose sums they update less often. */
INLINE bool is_streamed(const task *t) {
    long breadth = t->av.below + t->av.above + 1, bytes = breadth * sizeof(stored);
    return (t->p.by_rows ? t->av.col_stride : t->av.row_stride) == 1 && 2 * breadth < t->av.cols &&
           bytes >= 96 && bytes <= (t->p.by_rows ? 8192 : 4096);
}

/* A line's diagonal element is taken along, since it will have left the cache afterwards. */
INLINE void stream_lines(const task *t, range rows, range cols, bool with_diagonal, scalar *sums) {
    NO_UNROLL
    for (long i = rows.first; t->p.by_rows && i < rows.end; i++) {
        global const stored *row = t->a + row_start(t->av, i);
        range mine = overlap(cols, i - t->av.below, i + t->av.above + 1);
        sums[i] += mine.end - mine.first >= LANES ? stream_row(t, row, mine)
                                                  : dot_piece(t, row, mine.first, mine.end);
        if (with_diagonal)
            sums[i] += diagonal_term(t, i);
    }
    if (with_diagonal)
        cols = (range){min(cols.first, rows.first), max(cols.end, rows.end)};
    NO_UNROLL
    for (long j = cols.first; !t->p.by_rows && j < cols.end; j++) {
        range mine = overlap(rows, j - t->av.above, j + t->av.below + 1);
        if (mine.end - mine.first >= LANES)
            stream_column(t->a + col_start(t->av, j), spread(x_element(t, j)), mine, sums);
        else
            add_piece(t, j, mine.first, mine.end, sums);
        if (with_diagonal && j >= rows.first && j < rows.end)
            sums[j] += diagonal_term(t, j);
    }
}

/* A narrow band has too little in each line. A wide takes neighbours on a diagonal instead. */
INLINE void add_diagonals(const task *t, range rows, scalar *sums) {
    long apart = t->av.row_stride + t->av.col_stride;
    NO_UNROLL
    for (long top = rows.first; top < rows.end; top += LANES) {
        long first = top - t->av.below, end = top + t->av.above + 1;
        global const stored *row = t->a + top * t->av.row_stride;
        if (first < 0 || end + LANES > t->av.cols || top + LANES > rows.end) {
            NO_UNROLL
            for (long i = 0; i < min(rows.end - top, (long)LANES); i++, row += t->av.row_stride)
                sums[top + i] += dot_piece(t, row, max(first + i, 0L), min(end + i, t->av.cols));
            continue;
        }
        wide total = *(wide_in_memory *)(sums + top);
        NO_UNROLL
        for (long j = first; j < end; j++) {
            lanes entries;
            UNROLL
            for (int l = 0; l < LANES; l++)
                entries.each[l] = load(row, j * t->av.col_stride + l * apart);
            FORESEE(row + j * t->av.col_stride + (j - first + 64) * apart);
            total = multiply_add_wide(entries.all, load_down(t->x, t->xv, j, 0, LANES), total);
        }
        *(wide_in_memory *)(sums + top) = total;
    }
}

/* Adds this split's share of the band. True where the diagonal, if that is wanted, went with it. */
INLINE bool add_band(const task *t, range rows, int split, bool wants_diagonal, scalar *sums) {
    bool is_curved = t->av.row_curve || t->av.col_curve;
    if (t->av.below + t->av.above < FEW_DIAGONALS && t->av.cols > FEW_DIAGONALS && !is_curved &&
        t->p.splits == 1) {
        add_diagonals(t, rows, sums);
        return false;
    }
    range cols = overlap((range){0, t->av.cols}, rows.first - t->av.below, rows.end + t->av.above);
    if (t->p.splits > 1) {
        long share = (max(cols.end - cols.first, 0L) / (t->p.splits * LINES) + 1) * LINES;
        cols = overlap(cols, cols.first + split * share, cols.first + (split + 1) * share);
    }
    if (t->p.by_rows)
        rows = add_short_rows(t, rows, cols, sums);
    else
        cols = add_short_columns(t, rows, cols, sums);
    if (is_curved || !is_streamed(t)) {
        add_lines(t, rows, cols, sums);
        return false;
    }
    bool with_diagonal = wants_diagonal && t->p.splits == 1;
    stream_lines(t, rows, cols, with_diagonal, sums);
    return with_diagonal;
}

/* Whole sums go to y a wide at a time, which counts where rows are short. */
INLINE void deliver_wides(const task *t, range rows, const scalar *sums) {
    NO_UNROLL
    for (long i = rows.first; i < rows.end; i += LANES) {
        int count = (int)(rows.end - i);
        long at = i * t->yv.row_stride;
        wide sum = *(const wide_in_memory *)(sums + i);
        sum = scale_wide(t->alpha, conjugate_wide_if(t->av.conjugate, sum));
        if (!is_zero(t->beta))
            sum += scale_wide(t->beta, load_wide(t->y, at, t->yv.row_stride, count));
        store_wide(t->y, at, t->yv.row_stride, count, sum);
    }
}

INLINE void multiply_block(task *t, range rows, int split) {
    wide block[BLOCK_BYTES / sizeof(wide)];
    scalar *sums = (scalar *)block - rows.first;
    /* add_short_columns takes CHAINS wides, however few the rows. */
    int wides = max((int)((rows.end - rows.first + LANES - 1) / LANES), CHAINS);
    for (int i = 0; i < wides; i++)
        block[i] = WIDE_ZERO;
    NO_UNROLL
    for (int image = t->p.stage == ADD_PARTS ? -1 : t->p.mirrored; image >= 0; image--) {
        task band = image ? mirror_of(t) : *t;
        if (add_band(&band, rows, split, !image && t->p.diagonal != NO_DIAGONAL, sums))
            t->p.diagonal = NO_DIAGONAL;
        for (int i = 0; IS_COMPLEX && image && t->av.hermitian && i < wides; i++)
            block[i] = conjugate_wide_if(true, block[i]);
    }
    for (int part = 0; t->p.stage == ADD_PARTS && part < t->p.splits; part++)
        for (long i = rows.first; i < rows.end; i++)
            sums[i] += conjugate_if(t->av.conjugate, *part_of(t, part, i));
    if (t->p.stage == MAKE_PARTS) {
        for (long i = rows.first; i < rows.end; i++)
            deliver(t, i, split, sums[i]);
        return;
    }
    for (long i = rows.first; t->p.diagonal != NO_DIAGONAL && i < rows.end; i++)
        sums[i] += diagonal_term(t, i);
    deliver_wides(t, rows, sums);
}

kernel GROUP_OF(1) void gemv(plan p, scalar alpha, global const stored *a, view av,
                             global const stored *x, view xv, scalar beta, global stored *y,
                             view yv, global scalar *parts) {
    OPEN_KERNEL();
    long blocks = (av.rows + p.rows - 1) / p.rows, index = get_group_id(0) % p.row_groups;
    long top = in_turns(index % blocks, blocks) * p.rows, first = index / blocks * p.members;
    task all = make_task(p, alpha, a, av, x, xv, beta, y, yv, parts);
    NO_UNROLL
    for (long member = first; member < min(first + p.members, p.batch); member++) {
        task t = member_of(&all, member);
        multiply_block(&t, (range){top, min(top + p.rows, av.rows)},
                       in_turns(get_group_id(0) / p.row_groups, p.splits));
    }
}
