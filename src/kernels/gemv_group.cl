/* A group of work-items takes a few rows, and each work-item every so-manyth element of one.
 * OPERATION 0 promises that no row curves, as in all but packed storage. */

enum { NARROW_BAND = 32 };

/* conj(a) x is conj(a conj(x)), so the matrix is read as it is. */
INLINE scalar sum_slice(global const stored *a, view av, global const stored *x, view xv, long j,
                        long first, long end, int step) {
    scalar sum = ZERO;
    long curve = OPERATION == 0 ? 0 : av.col_curve;
    NO_UNROLL
    for (; j < end; j += DEPTH * step) {
        int from = (int)clamp(first - j, 0L, (long)INT_MAX);
        int to = (int)min(end - j, (long)INT_MAX);
        scalar as[DEPTH], xs[DEPTH];
        UNROLL
        for (int d = 0; d < DEPTH; d++) {
            long column = j + d * step;
            int stored_here = d * step >= from && d * step < to;
            as[d] =
                load_wide(a, column * av.col_stride + curve * triangular(column), 1, stored_here);
            xs[d] = load_wide(x, column * xv.row_stride, 1, stored_here);
        }
        UNROLL
        for (int d = 0; d < DEPTH; d++)
            sum = multiply_add(as[d], conjugate_if(av.conjugate != xv.conjugate, xs[d]), sum);
    }
    return conjugate_if(av.conjugate, sum);
}

kernel GROUP_OF(GROUP) void gemv(plan p, scalar alpha, global const stored *a, view av,
                                 global const stored *x, view xv, scalar beta, global stored *y,
                                 view yv, global scalar *parts) {
    local scalar shared[GROUP];
    int2 place = place_in_group(p);
    int split = (uint)get_group_id(0) / p.row_groups;
    long i = (long)((uint)get_group_id(0) % p.row_groups) * p.rows + place.x;
    long first = max(i - av.below, 0L);
    long end = i < av.rows ? min(i + av.above + 1, av.cols) : 0;

    /* Neighbouring rows start in one column, so that they read memory together. */
    bool together = !p.by_rows && av.below + av.above >= NARROW_BAND;
    long start = together ? max(i - (place.x & (NARROW_BAND - 1)) - av.below, 0L) : first;
    scalar sum = sum_slice(a + av.offset + row_start(av, i), av, x + xv.offset, xv,
                           start + (split << p.slices_log2) + place.y, first, end,
                           p.splits << p.slices_log2);
    sum = sum_slices(p, shared, place.y, sum);
    if (place.y > 0 || i >= av.rows)
        return;
    if (parts)
        parts[(p.first_part + split) * av.rows + i] = sum;
    else
        update(y, yv, i, alpha, sum, beta);
}
