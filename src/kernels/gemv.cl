/* Matrix-vector products over a band of any storage: what both kinds of kernel share. A row's sum
 * may come in parts, from splitting a long row or from the two halves of a symmetric matrix; then
 * the parts go to workspace, and gemv_finish adds them to the diagonal's term. */

/* As gemv_plan in gemv.c. */
typedef struct {
    int rows;        /* that a group takes */
    int slices_log2; /* of the work-items that share a row */
    int by_rows;     /* a row's elements are the neighbours in memory */
    uint row_groups;
    int splits; /* groups that share a row */
    int first_part;
} plan;

/* As in gemv.c. */
enum { NO_DIAGONAL, STORED_DIAGONAL, UNIT_DIAGONAL };

INLINE void update(global stored *y, view yv, long i, scalar alpha, scalar sum, scalar beta) {
    long at = yv.offset + i * yv.row_stride;
    scalar result = scale(alpha, sum);
    store(y, at, is_zero(beta) ? result : result + scale(beta, load(y, at)));
}

/* Work-item (row, slice) of a group. The faster of the two follows memory. */
INLINE int2 place_in_group(plan p) {
    int item = get_local_id(0);
    int faster = p.by_rows ? p.slices_log2 : 31 - clz(p.rows);
    int2 place = (int2)(item & ((1 << faster) - 1), item >> faster);
    return p.by_rows ? place.yx : place;
}

/* The sum over a row's slices, in its slice 0. */
INLINE scalar sum_slices(plan p, local scalar *shared, int slice, scalar sum) {
#if GROUP > 1
    int item = get_local_id(0);
    NO_UNROLL
    for (int span = 1 << p.slices_log2 >> 1; span > 0; span /= 2) {
        if (slice >= span && slice < 2 * span)
            shared[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (slice < span)
            sum += shared[item + (p.by_rows ? span : span * p.rows)];
    }
#endif
    return sum;
}

INLINE scalar diagonal_term(int diagonal, global const stored *a, view av, scalar x, long i) {
    if (diagonal == UNIT_DIAGONAL)
        return x;
    scalar entry = load(a, av.offset + row_start(av, i) + col_start(av, i));
    return av.hermitian ? real_part(entry) * x : multiply(conjugate_if(av.conjugate, entry), x);
}

kernel GROUP_OF(GROUP) void gemv_finish(plan p, int diagonal, scalar alpha, global const stored *a,
                                        view av, global const stored *x, view xv, scalar beta,
                                        global stored *y, view yv, global const scalar *parts) {
    local scalar shared[GROUP];
    int2 place = GROUP == 1 ? (int2)(0) : place_in_group(p);
    long top = get_group_id(0) * (long)p.rows;
    for (int turn = 0; turn < (GROUP == 1 ? p.rows : 1); turn++) {
        long i = top + place.x + turn;
        scalar sum = ZERO;
        for (int part = place.y; i < yv.rows && part < p.splits; part += 1 << p.slices_log2)
            sum += parts[part * yv.rows + i];
        sum = sum_slices(p, shared, place.y, sum);
        if (place.y == 0 && i < yv.rows) {
            if (diagonal != NO_DIAGONAL)
                sum += diagonal_term(diagonal, a, av, vector_element(x, xv, i), i);
            update(y, yv, i, alpha, sum, beta);
        }
    }
}
