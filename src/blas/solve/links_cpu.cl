/* Chains of blocks on a CPU. Each core draws its block in order as it starts, and so waits only for
 * blocks that a running core holds. `counts` lies in job_zeros: the groups that have started, and
 * then how many blocks of each chain are solved. */

INLINE uint draw_ticket(volatile global uint *counts) {
    uint ticket = atomic_inc(counts);
    if (ticket == get_num_groups(0) - 1)
        *counts = 0;
    return ticket;
}

INLINE void await_block(volatile global const uint *solved, long block) {
    while (*solved <= block)
        ;
    FENCE();
}

INLINE void announce_block(volatile global uint *solved, long block, bool is_last) {
    FENCE();
    *solved = is_last ? 0 : block + 1;
}
