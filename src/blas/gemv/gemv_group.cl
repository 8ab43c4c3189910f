/* A group takes a few rows, and each work-item one slice of a row: every so-manyth element. Lanes
 * follow memory, so they are either neighbouring rows or neighbours in one row. */

/* The bits of OPERATION, as in gemv.c: what the matrix may be. */
enum { BANDED = 1, CURVED = 2, BY_ROWS = 4, MIRRORED = 8, BUNDLED = 16 };

enum { NEIGHBOURS = 32, FAN_IN = 16 };

INLINE wide add_products(const task *t, wide sum, const wide *as, const wide *xs) {
    UNROLL
    for (int d = 0; d < DEPTH; d++)
        sum = multiply_add_wide(as[d], conjugate_wide_if(t->xv.conjugate, xs[d]), sum);
    return sum;
}

/* Of row i's elements `first` to `end`: those from j on, `step` apart. Each turn multiplies what
 * the last one loaded; otherwise compilers save registers by waiting for the loads one by one. */
INLINE wide sum_slice(const task *t, bool by_rows, long i, long j, long first, long end, int step) {
    long curve = OPERATION & CURVED ? t->av.col_curve : 0;
    global const stored *a =
        t->a + row_start(t->av, i) + j * t->av.col_stride + curve * triangular(j);
    global const stored *x = t->x + j * t->xv.row_stride;
    long a_step = step * t->av.col_stride + curve * (j * step + triangular(step));
    long x_step = step * t->xv.row_stride;
    int early = OPERATION & BANDED ? (int)(first - j) : 0;
    wide sum = WIDE_ZERO, as[DEPTH] = {WIDE_ZERO}, xs[DEPTH] = {WIDE_ZERO};
    NO_UNROLL
    for (long left = end - j; left > 0; left -= DEPTH * step) {
        int count = (int)min(left, (long)INT_MAX);
        sum = add_products(t, sum, as, xs);
        UNROLL
        for (int d = 0; d < DEPTH; d++) {
            int wanted =
                d * step < count && (!(OPERATION & BANDED) || d * step >= early) ? LANES : 0;
            as[d] = load_wide(a, 0, 1, wanted);
            xs[d] = LANES > 1 && by_rows ? load_wide(x, 0, 1, wanted)
                                         : spread(wanted ? load(x, 0) : ZERO);
            a += a_step;
            x += x_step;
            a_step += curve * step * step;
        }
        early = max(early - DEPTH * step, 0);
    }
    return add_products(t, sum, as, xs);
}

/* Likewise for BUNDLE whole rows from row i, whose elements lie side by side. */
INLINE void sum_bundle(const task *t, long i, long j, int step, local scalar *totals) {
    enum { ALONG = sizeof(wide) < 8 ? 4 : sizeof(wide) < 16 ? 2 : 1 };
    int rows = min(t->av.rows - i, (long)BUNDLE);
    global const stored *a = t->a + i * t->av.row_stride + j * t->av.col_stride;
    global const stored *x = t->x + j * t->xv.row_stride;
    long a_step = LANES > 1 ? step : step * t->av.col_stride;
    long x_step = LANES > 1 ? step : step * t->xv.row_stride;
    scalar sums[BUNDLE] = {ZERO};
    lanes as[ALONG][BUNDLE] = {{{WIDE_ZERO}}}, xs[ALONG] = {{WIDE_ZERO}};
    NO_UNROLL
    for (long left = rows > 0 ? t->av.cols - j : 0;; left -= ALONG * step) {
        UNROLL
        for (int k = 0; k < ALONG * LANES; k++) {
            scalar factor = conjugate_if(t->xv.conjugate, xs[k / LANES].each[k % LANES]);
            UNROLL
            for (int r = 0; r < BUNDLE; r++)
                sums[r] = multiply_add(as[k / LANES][r].each[k % LANES], factor, sums[r]);
        }
        if (left <= 0)
            break;
        UNROLL
        for (int d = 0; d < ALONG; d++, a += a_step, x += x_step) {
            int wanted = d == 0 || d * step < left ? LANES : 0;
            UNROLL
            for (int r = 0; r < BUNDLE; r++)
                as[d][r].all = load_wide(a, min(r, rows - 1) * t->av.row_stride, 1, wanted);
            xs[d].all = load_wide(x, 0, 1, wanted);
        }
    }
    UNROLL
    for (int r = 0; r < BUNDLE; r++)
        totals[r] = sums[r];
}

/* The rows of a batch are numbered on through its members. Leaves `i` a row of the one it gives. */
INLINE task holder_of(const task *first, long *i) {
    long member = first->p.batch == 1 ? 0 : min(*i / first->av.rows, first->p.batch - 1);
    *i -= member * first->av.rows;
    return member_of(first, member);
}

/* Leaves the sum of each slice at shared[slice * rows + row]. */
INLINE void multiply_slices(const task *all, long top, int split, bool conjugates,
                            local scalar *shared) {
    task mine = *all;
    const task *t = &mine;
    bool by_rows = LANES > 1 && OPERATION >= 0 ? OPERATION & BY_ROWS : t->p.by_rows;
    int item = get_local_id(0);
    int faster = by_rows ? 1 << t->p.slices_log2 : GROUP >> t->p.slices_log2;
    int near = item & (faster - 1), far = item >> (31 - clz(faster));
    bool bundled = OPERATION < 0 ? t->p.bundled : OPERATION & BUNDLED;
    int row = (by_rows ? far : near) * (bundled ? BUNDLE : by_rows ? 1 : LANES);
    int slice = by_rows ? near : far;
    int piece = by_rows ? LANES : 1;

    long i = top + row;
    mine = holder_of(all, &i);
    long first = 0, start = 0, end = t->av.cols;
    if (OPERATION & BANDED) {
        first = start = max(i - t->av.below, 0L);
        end = min(i + t->av.above + 1, end);
        /* Neighbouring rows start in one column, so that they read memory together. */
        if (!by_rows && t->av.below + t->av.above >= NEIGHBOURS)
            start = max(i - row % NEIGHBOURS - t->av.below, 0L);
    }
    start += ((split << t->p.slices_log2) + slice) * piece;
    if (bundled) {
        sum_bundle(t, i, start, (t->p.splits << t->p.slices_log2) * piece,
                   shared + slice * t->p.rows + row);
        return;
    }
    lanes sum = {sum_slice(t, by_rows, i, start, first, i < t->av.rows ? end : 0,
                           (t->p.splits << t->p.slices_log2) * piece)};
    if (by_rows)
        sum.each[0] = sum_lanes(sum.all);
    UNROLL
    for (int lane = 0; lane < LANES; lane++)
        if (lane == 0 || !by_rows)
            shared[slice * t->p.rows + row + lane] = conjugate_if(conjugates, sum.each[lane]);
}

/* Leaves a slice of the parts of each row where multiply_slices would. */
INLINE void collect_parts(const task *t, long top, local scalar *shared) {
    int item = get_local_id(0), rows_log2 = 31 - clz(t->p.rows);
    long i = top + (item & (t->p.rows - 1));
    int parts = i < t->av.rows * t->p.batch ? t->p.splits : 0, step = GROUP >> rows_log2;
    scalar sum = ZERO;
    NO_UNROLL
    for (int first = item >> rows_log2; first < parts; first += DEPTH * step) {
        scalar found[DEPTH];
        UNROLL
        for (int d = 0, part = first; d < DEPTH; d++, part += step)
            found[d] = part >= parts               ? ZERO
                       : t->p.stage == RELAY_PARTS ? take_scalar((relay)part_of(t, part, i))
                                                   : *part_of(t, part, i);
        UNROLL
        for (int d = 0; d < DEPTH; d++)
            sum += found[d];
    }
    shared[item] = conjugate_if(t->p.stage == ADD_PARTS && t->av.conjugate, sum);
}

/* Of `values` in all, leaves the sum of each row at shared[row]. */
INLINE void add_slices(local scalar *shared, int values, int rows) {
    barrier(CLK_LOCAL_MEM_FENCE);
    NO_UNROLL
    while (values > rows) {
        int kept = max(values / FAN_IN, rows);
        NO_UNROLL
        for (int at = get_local_id(0); at < kept; at += GROUP) {
            scalar sum = ZERO;
            for (int from = at; from < values; from += kept)
                sum += shared[from];
            shared[at] = sum;
        }
        values = kept;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

kernel GROUP_OF(GROUP) void gemv(plan p, scalar alpha, global const stored *a, view av,
                                 global const stored *x, view xv, scalar beta, global stored *y,
                                 view yv, global scalar *parts) {
    OPEN_KERNEL();
    local scalar shared[GROUP * (LANES > BUNDLE ? LANES : BUNDLE)];
    local uint verdict;
    task t = make_task(p, alpha, a, av, x, xv, beta, y, yv, parts);
    int item = get_local_id(0);
    int split = p.splits == 1 ? 0 : (uint)get_group_id(0) / p.row_groups;
    uint block = (uint)get_group_id(0) - split * p.row_groups;
    long top = (long)block * p.rows;
    int rows = min(av.rows * p.batch - top, (long)p.rows), values = p.rows << p.slices_log2;
    bool mirrored = LANES == 1 && OPERATION & MIRRORED && p.mirrored && p.stage != ADD_PARTS;
    if (p.stage == ADD_PARTS)
        collect_parts(&t, top, shared);
    else
        multiply_slices(&t, top, split, false, shared);
    if (mirrored) {
        task mirror = mirror_of(&t);
        multiply_slices(&mirror, top, split, av.hermitian, shared + values);
    }
    add_slices(shared, values << mirrored, p.rows);

    bool relays = p.stage == RELAY_PARTS;
    uint receipt = relays && item < rows
                       ? leave_scalar((relay)part_of(&t, split, top + item), shared[item])
                       : 0;
    bool last = ends_last((relay)part_of(&t, p.splits, 0) + block, relays ? p.splits : 1, receipt,
                          &verdict);
    if (relays && last)
        collect_parts(&t, top, shared);
    add_slices(shared, relays && last ? GROUP : p.rows, p.rows);
    NO_UNROLL
    for (int row = item; last && row < rows; row += GROUP) {
        long i = top + row;
        task mine = holder_of(&t, &i);
        deliver(&mine, i, split, shared[row]);
    }
}
