/* A step of a factorization on a CPU. The panel just factored is still in its strips, which are
 * what a product needs. Cores take slabs of the columns to its right and update them. The first
 * slabs are the next panel, which the core that finishes the last of them factors while the others
 * work. The task after those stores the old one. So no core waits for another. QR's panels, and the
 * last of any kind, are stored at once. */

#define IS_QR (!IS_CHOLESKY && !IS_LU)

/* As in strips.c. The panel of the arguments is all of the matrix from the last panel's corner on.
 */
typedef struct {
    long last_at, next_at, workers_at, worker_bytes; /* in the memory, in bytes */
    long last_cols, next_cols, slab_cols;
    long lead_cols; /* of a slab of the next panel */
} step_plan;

OUT_OF_LINE void take_slab(const packed *restrict last, slab b, global stored *data,
                           global const result *results, const panel *restrict p) {
    for (int k = 0; k < last->cols; k++)
        for (int j = b.cols; j < min(b.cols + max(STRIP, COLS), SLAB); j++)
            store(b.rows, k * SLAB + j, ZERO);
    take_rows(last, b, data, results, p);
    update_slab(last, b, data, &p->a);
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
        (global stored *)(memory + plan.workers_at + get_group_id(0) * plan.worker_bytes);
    long rest = plan.last_cols + plan.next_cols, task;
    long slabs = plan.last_cols ? (whole.a.cols - rest + plan.slab_cols - 1) / plan.slab_cols : 0;
    long leads = (plan.next_cols + plan.lead_cols - 1) / plan.lead_cols, tasks = leads + 1 + slabs;
    while ((task = atomic_inc(taken)) < tasks) {
        if (task == leads) {
            if (!IS_QR)
                store_copy(last, data, whole.a);
            continue;
        }
        long first = task < leads ? plan.last_cols + task * plan.lead_cols
                                  : rest + (task - leads - 1) * plan.slab_cols;
        long end = task < leads ? min(first + plan.lead_cols, rest)
                                : min(first + plan.slab_cols, whole.a.cols);
        for (; plan.last_cols && first < end; first += SLAB)
            take_slab(&last, (slab){mine, first, min(end - first, (long)SLAB)}, data, results,
                      &whole);
        if (task < leads && comes_last(taken + 1, leads)) {
            panel next = whole;
            next.a.offset = index_of(whole.a, plan.last_cols, plan.last_cols);
            next.a.rows -= plan.last_cols;
            next.a.cols = plan.next_cols;
            next.results.offset = index_of(whole.results, plan.last_cols, 0);
            next.first += plan.last_cols;
            packed x = factor_copy(memory + plan.next_at, data, results, info, next);
            if (rest == whole.a.cols)
                store_copy(x, data, next.a);
#if IS_QR
            else
                prepare_reflectors(&x, mine, data, results, &next);
#endif
        }
    }
    if (task == tasks + get_num_groups(0) - 1)
        *taken = 0;
}
