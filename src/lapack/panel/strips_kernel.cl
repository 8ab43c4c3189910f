/* Factors a panel for each member of a batch, by the `factor_strips` of Cholesky, LU or QR. */

INLINE packed factor_copy(global char *memory, PANEL_ARGUMENTS(result)) {
    packed x = packed_at(memory, whole.a.rows, whole.a.cols);
    transfer(&x, data, whole.a, false);
    factor_strips(&x, results, info, &whole);
    return x;
}

INLINE void store_copy(packed x, global stored *data, matrix a) {
    a.cols = x.cols;
    transfer(&x, data, a, true);
#if IS_LU
    store_top(&x, data, a);
#endif
}

#ifndef SLAB
kernel GROUP_OF(1) void factor_panel(PANEL_ARGUMENTS(result), global char *memory,
                                     long worker_bytes) {
    OPEN_KERNEL();
    global char *mine = memory + get_group_id(0) * worker_bytes;
    /* Small members share cache lines, so neighbours stay on one core. */
    long first = get_group_id(0) * whole.a.members / get_num_groups(0);
    long end = (get_group_id(0) + 1) * whole.a.members / get_num_groups(0);
    for (long member = first; member < end; member++) {
        panel p = panel_of(whole, member);
        store_copy(factor_copy(mine, data, results, info, p), data, p.a);
    }
}
#endif
