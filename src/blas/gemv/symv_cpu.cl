/* A symmetric product that takes its triangle from memory once. A work-item takes a square tile,
 * and uses each bundle of columns again as rows of the mirror image. */

/* Both at once, for the whole wides that all the lines have. Gives the rows that it took. */
INLINE range sum_both_ways(const task *t, const task *mirror, bundle b, range rows,
                           scalar *row_sums, scalar *column_sums) {
    range done = common_part(rows, b, t->av.above, t->av.below);
    done.end -= t->av.row_stride == 1 ? (done.end - done.first) % LANES : done.end - done.first;
    if (done.first == done.end || b.count < ROW_LINES)
        return (range){rows.end, rows.end};
    global const stored *lines[ROW_LINES];
    long ahead = col_start(t->av, b.first + ROW_LINES) - col_start(t->av, b.first);
    parted x[ROW_LINES], totals[ROW_LINES];
    UNROLL
    for (int l = 0; l < ROW_LINES; l++) {
        lines[l] = t->a + col_start(t->av, b.first + l);
        x[l] = parts_of(spread(x_element(t, b.first + l)));
        totals[l] = begin_parted(WIDE_ZERO);
    }
    NO_UNROLL
    for (long i = done.first; i < done.end; i += LANES) {
        parted total = begin_parted(*(wide_in_memory *)(row_sums + i)), row_x = x_parts(t, i);
        UNROLL
        for (int l = 0; l < ROW_LINES; l++) {
            wide entries = load_whole(lines[l] + i);
            FORESEE(lines[l] + i + ahead); /* in the next bundle */
            total = add_parted(total, entries, x[l]);
            totals[l] = add_parted(totals[l], entries, row_x);
        }
        *(wide_in_memory *)(row_sums + i) = joined(total, false);
    }
    UNROLL
    for (int l = 0; l < ROW_LINES; l++)
        column_sums[b.first + l] += sum_lanes(joined(totals[l], mirror->xv.conjugate));
    return done;
}

kernel GROUP_OF(1) void symv(plan p, scalar alpha, global const stored *a, view av,
                             global const stored *x, view xv, scalar beta, global stored *y,
                             view yv, global scalar *parts) {
    OPEN_KERNEL();
    task t = make_task(p, alpha, a, av, x, xv, beta, y, yv, parts);
    t = member_of(&t, get_group_id(0) / p.row_groups);
    task mirror = mirror_of(&t);
    int2 tile = stored_tile(&t);
    range rows = overlap((range){0, av.rows}, (long)tile.x * p.rows, (tile.x + 1L) * p.rows);
    range cols = overlap((range){0, av.cols}, (long)tile.y * p.rows, (tile.y + 1L) * p.rows);

    scalar blocks[2][BLOCK_BYTES / sizeof(scalar) + LANES];
    for (int i = 0; i < p.rows + LANES; i++)
        blocks[0][i] = blocks[1][i] = ZERO;
    scalar *row_sums = blocks[0] - rows.first, *column_sums = blocks[1] - cols.first;
    for (long j = cols.first; j < cols.end; j += ROW_LINES) {
        bundle b = {j, 1, (int)min(cols.end - j, (long)ROW_LINES)};
        range done = sum_both_ways(&t, &mirror, b, rows, row_sums, column_sums);
        NO_UNROLL
        for (int side = 0; side < 2; side++) {
            range rest = side ? (range){done.end, rows.end} : (range){rows.first, done.first};
            if (rest.first == rest.end)
                continue;
            sum_down_columns(&t, b, rest, row_sums);
            sum_along_rows(&mirror, b, rest, column_sums);
        }
    }
    for (long j = cols.first; j < cols.end; j++) {
        scalar sum = conjugate_if(av.hermitian, column_sums[j]);
        if (tile.x == tile.y)
            row_sums[j] += sum;
        else
            deliver(&t, j, tile.x, sum);
    }
    for (long i = rows.first; i < rows.end; i++)
        deliver(&t, i, tile.y, row_sums[i]);
}
