/* A pass on a GPU whose line is too long for local memory. The points stay in registers, and
 * between stages they pass through the tile in turns: real parts and then imaginary ones, of each
 * of the line's SLICES. */

#define SLICE ((PITCH + SLICES - 1) / SLICES)

/* `block` is as in run_stage. Where the slices part `even`ly between butterflies, it is known
 * beforehand which registers each of them fills. */
INLINE void exchange(const context *c, local real *tile, point *x, stage from, stage to,
                     int block) {
    int givers = SIZE / from.radix, takers = SIZE / to.radix;
    uint size = (padded(SIZE, block) + SLICES - 1) / SLICES;
    bool even = to.radix % SLICES == 0;
    point y[POINTS + 5];
    UNROLL
    for (int i = 0; i < POINTS; i++)
        y[i] = broadcast(ZERO);
    from.span = block ? 1 : from.span;
    UNROLL
    for (int round = 0; round < 2 * SLICES; round++) {
        int slice = round % SLICES;
        bool imaginary = round >= SLICES;
        UNROLL
        for (int turn = 0; turn < TURNS(givers); turn++) {
            task t = task_at(c, turn, givers, false);
            uint first = first_output(t, from) - slice * size;
            UNROLL
            for (int i = 0; i < from.radix; i++) {
                point given = x[turn * from.radix + i];
                if (t.exists && (SLICES == 1 || first + (even ? 0 : i * from.span) < size))
                    tile[first + i * from.span] = imaginary ? given.im : given.re;
            }
        }
        synchronise();
        UNROLL
        for (int turn = 0; turn < TURNS(takers); turn++) {
            task t = task_at(c, turn, takers, false);
            uint first = (t.exists ? padded(t.index, block) : 0) - slice * size;
            UNROLL
            for (int i = 0; i < to.radix; i++) {
                uint slot = first + i * padded(takers, block);
                point *taken = &y[turn * to.radix + i];
                if (even ? i * SLICES / to.radix == slice : slot < size)
                    *(imaginary ? &taken->im : &taken->re) =
                        ((local const READ_ONCE real *)tile)[slot];
            }
        }
        synchronise();
    }
    UNROLL
    for (int i = 0; i < POINTS; i++)
        x[i] = y[i];
}

INLINE void run_sliced_stage(const context *c, local real *tile, point *x, stage previous, stage s,
                             int role, int block) {
    int count = SIZE / s.radix;
    if (role & FIRST)
        load_stage(c, x, s);
    else
        exchange(c, tile, x, previous, s, block);
    UNROLL
    for (int turn = 0; turn < TURNS(count); turn++) {
        task t = task_at(c, turn, count, false);
        if (t.exists)
            run_task(c, 0, x + turn * s.radix, t, s, role);
    }
}

kernel GROUP_OF(GROUP) void fft(PASS_PARAMETERS) {
    OPEN_KERNEL();
    local real tile[SLICE];
    DECLARE_CONTEXT(c);
    point x[POINTS + 4]; /* as in run_stage */
    UNROLL
    for (int i = 0; i < POINTS; i++)
        x[i] = broadcast(ZERO);
    stage previous = {0};
#define STAGE(role, block, s)                                                                      \
    c.tables = AFRESH(c.tables);                                                                   \
    run_sliced_stage(&c, tile, x, previous, s, role, block);                                       \
    previous = s;
    STAGES
}
