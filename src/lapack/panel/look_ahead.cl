/* A step of Cholesky or LU on a CPU. The panel just factored is still in its strips, which are what
 * a product needs. Cores take slabs of the columns to its right and update them. The first slabs
 * are the next panel, which the core that finishes the last of them factors while the others work.
 * The task after those stores the old one. So no core waits for another. */

/* As in strips.c. The panel of the arguments is all of the matrix from the last panel's corner on.
 */
typedef struct {
    long last_at, next_at, workers_at; /* in the memory, in bytes */
    long last_cols, next_cols, slab_cols;
    long lead_cols; /* of a slab of the next panel */
} step_plan;

/* What multiplies the last panel: `rows` has SLAB scalars for each of that panel's columns. */
typedef struct {
    global stored *rows;
    long first;
    int cols;
} slab;

INLINE void take_adjoint(const packed *last, slab b) {
    for (int k = 0; k < last->cols; k++)
        for (int j = 0; j < b.cols; j++)
            store(b.rows, k * SLAB + j, conjugated(element_at(last, b.first + j, k)));
}

/* Swaps the slab's rows, and solves for its part of U. */
INLINE void take_u(const packed *last, slab b, global stored *data, global const int *pivots,
                   const panel *p) {
    for (int j = 0; j < b.cols; j++)
        for (int k = 0; k < last->cols; k++) {
            long other =
                index_of(p->a, pivots[index_of(p->results, k, 0)] - 1 - p->first, b.first + j);
            store(b.rows, k * SLAB + j, load(data, other));
            store(data, other, load(data, index_of(p->a, k, b.first + j)));
        }
    for (int j = 0; j < b.cols; j += STRIP)
        for (int k = 1; k < last->cols; k++) {
            global const scalar *l = last->top + k * last->pitch;
            strip even = ZERO_STRIP, odd = ZERO_STRIP;
            for (int i = 0; i < k; i += 2) {
                even = add_packed_product(even, l + i, load_strip(b.rows + i * SLAB + j));
                if (i + 1 < k)
                    odd =
                        add_packed_product(odd, l + i + 1, load_strip(b.rows + (i + 1) * SLAB + j));
            }
            global stored *row = b.rows + k * SLAB + j;
            store_strip(row, strip_sum(load_strip(row), scaled_strip(strip_sum(even, odd), -1)));
        }
    for (int j = 0; j < b.cols; j++)
        for (int k = 0; k < last->cols; k++)
            store(data, index_of(p->a, k, b.first + j), load(b.rows, k * SLAB + j));
}

OUT_OF_LINE void subtract_by_lanes(global stored *data, const matrix *restrict a, long top,
                                   long col, int cols, const open_strip *restrict sums) {
    for (int j = 0; j < cols; j++)
        for (long row = IS_CHOLESKY ? max(top, col + j) : top; row < min(top + STRIP, a->rows);
             row++) {
            long at = index_of(*a, row, col + j);
            store(data, at, load(data, at) - LANE(sums[j].parts, row - top));
        }
}

/* A strip of rows, and COLS of the slab's columns. */
INLINE void update_block(const packed *last, slab b, global stored *data, const matrix *a, long s,
                         int first) {
    long top = s * STRIP, col = b.first + first;
    global stored *c = data + index_of(*a, top, col);
    global const strip *l = strips_at(last, s);
    global const scalar *u = (global const scalar *)b.rows + first;
    strip sums[COLS];
    UNROLL
    for (int j = 0; j < COLS; j++) {
        sums[j] = ZERO_STRIP;
        foresee(c + j * a->col_stride + STRIP + STRIP / 2); /* the next strip's */
        foresee(c + j * a->col_stride + 2 * STRIP);
    }
#pragma unroll 4
    for (int k = 0; k < last->cols; k++, u += SLAB) {
        UNROLL
        for (int j = 0; j < COLS; j++)
            sums[j] = add_packed_product(sums[j], u + j, l[k]);
    }
    int cols = min(b.cols - first, COLS);
    if (a->row_stride == 1 && top + STRIP <= a->rows && (!IS_CHOLESKY || top >= col + cols)) {
        UNROLL
        for (int j = 0; j < COLS; j++, c += a->col_stride)
            if (j < cols)
                store_strip(c, strip_sum(load_strip(c), scaled_strip(sums[j], -1)));
        return;
    }
    open_strip spilled[COLS]; /* so that the sums themselves can live in registers */
    UNROLL
    for (int j = 0; j < COLS; j++)
        spilled[j].whole = sums[j];
    subtract_by_lanes(data, a, top, col, cols, spilled);
}

OUT_OF_LINE void update_slab(const packed *restrict last, slab b, global stored *data,
                             global const int *pivots, const panel *restrict p) {
    for (int k = 0; k < last->cols; k++)
        for (int j = b.cols; j < min(b.cols + max(STRIP, COLS), SLAB); j++)
            store(b.rows, k * SLAB + j, ZERO);
    if (IS_CHOLESKY)
        take_adjoint(last, b);
    else
        take_u(last, b, data, pivots, p);
    long from = IS_CHOLESKY ? b.first : last->cols;
    for (long s = from / STRIP; from < p->a.rows && s < last->count; s++)
        for (int first = 0; first < b.cols; first += COLS)
            update_block(last, b, data, &p->a, s, first);
}

/* True for the last of `count` to come, which sees what the others wrote. */
INLINE bool comes_last(global uint *arrivals, long count) {
    FENCE();
    bool is_last = atomic_inc(arrivals) == count - 1;
    FENCE();
    if (is_last)
        *arrivals = 0;
    return is_last;
}

/* `taken` counts the tasks that are given out, and the last to ask sets it back to 0. The word
 * after it counts the next panel's slabs that are done. */
kernel GROUP_OF(1) void look_ahead(PANEL_ARGUMENTS(result), global char *memory, step_plan plan,
                                   global uint *taken) {
    OPEN_KERNEL();
    packed last = packed_at(memory + plan.last_at, whole.a.rows, plan.last_cols);
    global stored *mine =
        (global stored *)(memory + plan.workers_at) + get_group_id(0) * plan.last_cols * SLAB;
    long rest = plan.last_cols + plan.next_cols, task;
    long slabs = plan.last_cols ? (whole.a.cols - rest + plan.slab_cols - 1) / plan.slab_cols : 0;
    long leads = (plan.next_cols + plan.lead_cols - 1) / plan.lead_cols, tasks = leads + 1 + slabs;
    while ((task = atomic_inc(taken)) < tasks) {
        if (task == leads) {
            store_copy(last, data, whole.a);
            continue;
        }
        long first = task < leads ? plan.last_cols + task * plan.lead_cols
                                  : rest + (task - leads - 1) * plan.slab_cols;
        long end = task < leads ? min(first + plan.lead_cols, rest)
                                : min(first + plan.slab_cols, whole.a.cols);
        for (; plan.last_cols && first < end; first += SLAB)
            update_slab(&last, (slab){mine, first, min(end - first, (long)SLAB)}, data,
                        (global const int *)results, &whole);
        if (task < leads && comes_last(taken + 1, leads)) {
            panel next = whole;
            next.a.offset = index_of(whole.a, plan.last_cols, plan.last_cols);
            next.a.rows -= plan.last_cols;
            next.a.cols = plan.next_cols;
            next.results.offset = index_of(whole.results, plan.last_cols, 0);
            next.first += plan.last_cols;
            factor_copy(memory + plan.next_at, data, results, info, next);
        }
    }
    if (task == tasks + get_num_groups(0) - 1)
        *taken = 0;
}
