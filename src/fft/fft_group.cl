/* A pass on a GPU. A work-group transforms COLUMNS lines by Stockham stages: butterflies run in
 * registers, and points change hands through a tile in local memory. The first stage reads global
 * memory and the last one writes it, unless their runs would be too short (STAGED). */

/* A stage's roles. */
#define FIRST 1
#define FILTERS 2 /* ends a convolution's first transform, and starts its second */
#define LAST 4
#define JOINS 8 /* starts the second transform of paired reals, and filters them first */

/* One of the COLUMNS * count tasks of a step. Neighbouring work-items take neighbouring lines
 * (across) or neighbouring points of one line, whichever lie together in memory. */
typedef struct {
    int column, index;
    bool exists, live; /* within the tile; and within the data */
    line line;
} task;

#define TURNS(count) ((COLUMNS * (count) + GROUP - 1) / GROUP)

INLINE task task_at(const context *c, int turn, int count, bool across) {
    uint item = get_local_id(0), team = (GROUP + COLUMNS - 1) / COLUMNS;
    /* Given its range, the compiler settles most tests on terms. */
    item = (LOAD_PICKS || STORE_PICKS) ? item % GROUP : item;
    task t;
    if (GROUP % COLUMNS == 0 && (across || team >= 24 || COLUMNS == 1)) {
        /* A work-item keeps to one line, so that it finds its address once. */
        t.column = across || COLUMNS == 1 ? item % COLUMNS : item / team;
        t.index = turn * team + (across || COLUMNS == 1 ? item / COLUMNS : item % team);
        t.exists = (turn + 1) * team <= count || t.index < count;
    } else {
        uint minor = across ? COLUMNS : count, number = turn * GROUP + item;
        uint low = (GROUP % minor ? number : item) % minor;
        uint high = GROUP % minor ? number / minor : turn * (GROUP / minor) + item / minor;
        t.column = across ? low : high;
        t.index = across ? high : low;
        t.exists = (turn + 1) * GROUP <= COLUMNS * count || number < COLUMNS * count;
    }
    position index = first_line_of_group() + t.column;
    t.live = t.exists && (COLUMNS == 1 || index < c->lines);
    t.line = line_at(c, index);
    return t;
}

/* A first stage of even radix would write to one bank, so it leaves a gap after each butterfly. */
INLINE uint padded(uint index, int block) {
    return block && block % 2 == 0 ? index + index / block : index;
}

/* In place, no store may overtake another work-item's load. */
INLINE void synchronise(void) {
    barrier(IN_PLACE ? CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE);
}

INLINE void put(local scalar *slot, point x) {
    *slot = (scalar)(x.re, x.im);
}

/* Where point j of a line lies in its row, on the way in or out. In Rader's method, point 0 waits
 * at the row's end. */
INLINE uint slot_of(const context *c, int j, int block) {
    if (!RADER)
        return padded(j, block);
    uint logarithm = ((global const ushort *)(c->tables + LOGARITHM_TABLE))[j];
    return j ? padded(logarithm, block) : PITCH - 1;
}

/* Folding takes each point up to the middle, with its mirror image. Where the middle would cost a
 * turn anyway, it gets that to itself, and the others' runs stay aligned. */
#define PAIRS (LENGTH / 2 + 1)
#define MIDDLE_APART (LENGTH % 2 == 0 && COLUMNS > 1 && TURNS(PAIRS) > TURNS(PAIRS - 1))
#define UNFOLDING_TURNS (MIDDLE_APART ? TURNS(PAIRS - 1) + TURNS(1) : TURNS(PAIRS))

/* Past the data it has the last line, so that its loads need no branch. */
INLINE task unfolding_task(const context *c, int turn) {
    bool is_middle = MIDDLE_APART && turn >= TURNS(PAIRS - 1);
    task t = is_middle ? task_at(c, turn - TURNS(PAIRS - 1), 1, false)
                       : task_at(c, turn, PAIRS - MIDDLE_APART, false);
    t.index = is_middle ? LENGTH / 2 : t.index;
    t.line = line_at(c, least(first_line_of_group() + t.column, c->lines - 1));
    return t;
}

/* Twists take so many registers that compilers would load a turn at a time, but for the barrier. */
INLINE void load_tile_unfolding(const context *c, local scalar *tile) {
    point x[UNFOLDING_TURNS], mirror[UNFOLDING_TURNS];
    UNROLL
    for (int turn = 0; turn < UNFOLDING_TURNS; turn++) {
        task t = unfolding_task(c, turn);
        x[turn] = t.exists ? fetch_input(c, t.line, t.index, 1, 1) : broadcast(ZERO);
        mirror[turn] = t.exists ? fetch_input(c, t.line, LENGTH - t.index, -1, 1) : broadcast(ZERO);
    }
#ifndef ON_CPU /* whose drivers miscompile what crosses one */
    if (LOAD_TWISTS)
        synchronise();
#endif
    UNROLL
    for (int turn = 0; turn < UNFOLDING_TURNS; turn++) {
        task t = unfolding_task(c, turn);
        if (!t.exists)
            continue;
        point own = prepared(c, t.index, 1, x[turn]);
        point other = prepared(c, LENGTH - t.index, -1, mirror[turn]);
        fold(&own, &other, fold_root(c, t.index));
        put(tile + t.column * PITCH + t.index, own);
        if (t.index > 0 && 2 * t.index != LENGTH)
            put(&tile[t.column * PITCH + LENGTH - t.index], other);
    }
    synchronise();
}

INLINE void load_tile(const context *c, local scalar *tile) {
    enum { COUNT = RADER ? LENGTH : SIZE };
    point x[TURNS(COUNT)];
    UNROLL
    for (int turn = 0; turn < TURNS(COUNT); turn++) {
        task t = task_at(c, turn, COUNT, LOAD_ACROSS);
        x[turn] = load_point(c, t.line, t.index, t.live);
    }
    UNROLL
    for (int turn = 0; turn < TURNS(COUNT); turn++) {
        task t = task_at(c, turn, COUNT, LOAD_ACROSS);
        if (RADER && t.live)
            enter(c, t.line, t.index, 0, &x[turn], 1);
        if (t.exists)
            put(tile + t.column * PITCH + slot_of(c, t.index, 0), x[turn]);
    }
    synchronise();
}

/* Element e of a line whose terms take every other element, and then the rest. */
INLINE real interleaved_element(const context *c, local const scalar *row, uint e, int block) {
    term early = stored_term(0, 1);
    uint rank = early.slope > 0 ? e : early.element - e;
    uint n = rank % 2 ? STORE_COUNT - 1 - rank / 2 : rank / 2;
    uint j = STORE_RE_SLOPE == 2 ? n / 2 : n % LENGTH;
    point x = finished(c, j, broadcast(row[slot_of(c, j, block)]));
    return (n == j * STORE_RE_SLOPE ? x.re : x.im) *
           (rank % 2 ? stored_term(STORE_COUNT, 1).weight : 1);
}

/* Such a line leaves in the order of memory instead; in pairs, if it has whole ones. */
#define WIDTH (STORE_COUNT % 2 ? 1 : 2)
INLINE void store_interleaving(const context *c, local const scalar *row, task t, int block) {
    long at = t.line.target.at;
    int e = WIDTH * t.index;
    scalar x = (scalar)(interleaved_element(c, row, e, block),
                        interleaved_element(c, row, e + WIDTH - 1, block));
    if (WIDTH == 2 && !STORE_CALLBACK && STORE_STRIDE == 1 && at % 2 == 0) {
        set_pair(c->target.data, at + e, x);
        return;
    }
    write_element(c->target, at, e, x);
    if (WIDTH == 2)
        write_element(c->target, at, e + 1, x.yx);
}

/* A cosine transform's elements are a point's real part, rising, and its imaginary part, falling.
 * Runs that fall would not fill whole sectors of memory, so each task stores two rising halves. */
#define STORE_RISING (STORE_FOLD && STORE_PICKS && STORE_IM_SLOPE < 0 && !STORE_ACROSS)

INLINE void store_folding(const context *c, local const scalar *row, task t, int block) {
    int other = LENGTH - t.index;
    point x = broadcast(row[slot_of(c, t.index, block)]);
    point mirror = broadcast(row[slot_of(c, t.index ? other : 0, block)]);
    fold(&x, &mirror, fold_root(c, t.index));
    if (STORE_RISING) {
        long at = t.line.target.at;
        write_terms(c->target, at, t.index, 1, 1, finished(c, t.index, x).re);
        write_terms(c->target, at, STORE_IM_START - other, 1, 1, finished(c, other, mirror).im);
        return;
    }
    store_point(c, t.line, t.index, 1, x);
    if (other != t.index)
        store_point(c, t.line, other, 1, mirror);
}

#define STORE_TASKS                                                                                \
    (STORE_INTERLEAVES ? STORE_COUNT / WIDTH : STORE_FOLD && !STORE_RISING ? PAIRS : LENGTH)

INLINE void store_turn(const context *c, local const scalar *tile, int turn, int block,
                       bool is_full) {
    task t = task_at(c, turn, STORE_TASKS, STORE_ACROSS);
    if (!(is_full ? t.exists : t.live))
        return;
    local const scalar *row = tile + t.column * PITCH;
    if (STORE_INTERLEAVES)
        store_interleaving(c, row, t, block);
    else if (STORE_FOLD)
        store_folding(c, row, t, block);
    else
        store_point(c, t.line, t.index, 1, broadcast(row[slot_of(c, t.index, block)]));
}

/* Only the last group may lack lines, so the others' turns need no branch. */
INLINE void store_tile(const context *c, local const scalar *tile, int block) {
    if (COLUMNS == 1 || first_line_of_group() + COLUMNS <= c->lines) {
        UNROLL
        for (int turn = 0; turn < TURNS(STORE_TASKS); turn++)
            store_turn(c, tile, turn, block, true);
        return;
    }
    NO_UNROLL
    for (int turn = 0; turn < TURNS(STORE_TASKS); turn++)
        store_turn(c, tile, turn, block, false);
}

/* exp(-2 pi i k / order) in float, for k below the order. Whole quarter turns are exact, and leave
 * an angle of at most an eighth of a turn. */
INLINE point computed_root(uint k, uint order) {
    uint quarters = (8 * k + order) / (2 * order);
    float a = (int)(4 * k - quarters * order) * (M_PI_2_F / order), aa = a * a;
    float sine =
        a + a * aa * (-1.0f / 6 + aa * (1.0f / 120 + aa * (-1.0f / 5040 + aa * (1.0f / 362880))));
    float cosine =
        1 + aa * (-0.5f + aa * (1.0f / 24 +
                                aa * (-1.0f / 720 + aa * (1.0f / 40320 + aa * (-1.0f / 3628800)))));
    point root = quarters & 1 ? point_of(-sine, -cosine) : point_of(cosine, -sine);
    return quarters & 2 ? point_of(-root.re, -root.im) : root;
}

INLINE point stage_root(const context *c, stage s, int i, uint k) {
    int width = s.span / s.inner;
    if (COMPUTES_ROOTS)
        return computed_root(i * k, width * s.radix);
    return broadcast((c->tables + s.twiddles + k - width)[i * width]);
}

/* Reads a quarter of the twiddles, and multiplies for the rest: arithmetic is the cheaper. */
INLINE void twiddle(const context *c, point *x, stage s, uint k) {
    UNROLL
    for (int i = 1; i < s.radix; i++) {
        int fine = i % 4, coarse = i - fine;
        point w = stage_root(c, s, fine ? fine : coarse, k);
        x[i] = times(x[i], fine && coarse ? times(w, stage_root(c, s, coarse, k)) : w);
    }
}

/* A task's butterfly takes the points that lie `apart` from its first input on. */
INLINE int apart(stage s) {
    return s.inner * s.extent / s.radix;
}

INLINE uint first_input(task t, stage s) {
    uint block = s.inner * s.extent == SIZE ? 0 : (uint)t.index / apart(s);
    return t.index + block * apart(s) * (s.radix - 1);
}

/* It leaves them a span apart from this slot on. */
INLINE uint first_output(task t, stage s) {
    uint k = (uint)t.index % s.span;
    return s.span == 1 ? t.index * (s.radix | 1) : (t.index - k) * s.radix + k;
}

INLINE void load_stage(const context *c, point *x, stage s) {
    int count = SIZE / s.radix;
    UNROLL
    for (int turn = 0; turn < TURNS(count); turn++) {
        task t = task_at(c, turn, count, LOAD_ACROSS);
        if (!t.live)
            continue;
        UNROLL
        for (int i = 0; i < s.radix; i++)
            x[turn * s.radix + i] = i * apart(s) < LENGTH
                                        ? load_point(c, t.line, first_input(t, s) + i * apart(s), 1)
                                        : broadcast(ZERO);
    }
}

/* Work-items without a task read too, since values that cross a barrier from inside a branch are
 * slow to compile. */
INLINE void gather(const context *c, local const scalar *tile, point *x, stage s, int role,
                   bool across, int block) {
    int count = SIZE / s.radix;
    UNROLL
    for (int turn = 0; turn < TURNS(count); turn++) {
        task t = task_at(c, turn, count, across);
        local const READ_ONCE scalar *row = tile + (t.exists ? t.column * PITCH : 0);
        local const READ_ONCE scalar *from =
            tile + (t.exists ? t.column * PITCH + padded(first_input(t, s), block) : 0);
        UNROLL
        for (int i = 0; i < s.radix; i++) {
            point *own = &x[turn * s.radix + i];
            int j = t.index + i * count;
            *own = broadcast(from[i * padded(apart(s), block)]);
            if (role & JOINS && t.live)
                *own = filter_pairs(c, t.line, j, 1, *own,
                                    broadcast(row[padded(j ? SIZE - j : 0, block)]));
        }
    }
}

INLINE void scatter(const context *c, local scalar *tile, const point *x, task t, stage s,
                    int role) {
    UNROLL
    for (int i = 0; i < s.radix; i++) {
        if (role & LAST && i * s.span >= LENGTH)
            continue;
        if (role & LAST && !STORE_STAGED)
            store_point(c, t.line, t.index + i * s.span, 1, x[i]);
        else if (!SLICES)
            put(tile + t.column * PITCH + first_output(t, s) + i * s.span, x[i]);
    }
}

/* Every output gains point 0, and output 0 is that and the `total` of the others. */
INLINE point exchange_first(local scalar *slot, point total) {
    point first = broadcast(*slot);
    put(slot, plus(first, total));
    return first;
}

INLINE void run_task(const context *c, local scalar *tile, point *x, task t, stage s, int role) {
    int count = SIZE / s.radix;
    if (role & FIRST && !RADER)
        enter(c, t.line, t.index, count, x, s.radix);
    if (s.span > s.inner)
        twiddle(c, x, s, (uint)t.index % s.span / s.inner);
    butterfly(x, s);
    if (role & FILTERS) {
        point total = x[0];
        UNROLL
        for (int i = 0; i < s.radix; i++)
            x[i] = filter(c, t.line, t.index + i * count, 1, x[i]);
        if (RADER && t.index == 0)
            x[0] = plus(x[0], exchange_first(&tile[(t.column + 1) * PITCH - 1], total));
        s.span = 1;
        butterfly(x, s);
    }
    if (role & LAST)
        leave(c, t.line, t.index, count, x, s.radix);
    scatter(c, tile, x, t, s, role);
}

/* `block` is the radix of the butterflies that filled the tile if they were of span 1, else 0. */
INLINE void run_stage(const context *c, local scalar *tile, stage s, int role, int block) {
    int count = SIZE / s.radix;
    bool from_memory = role & FIRST && !LOAD_STAGED;
    bool to_memory = role & LAST && !STORE_STAGED;
    bool across = count == 1 || (to_memory ? STORE_ACROSS : LOAD_ACROSS);
    /* Longer than any of a butterfly's arrays: NVIDIA's drivers 575 and 580 take a partial copy
     * between two arrays of one size for a whole one, and lose the rest. */
    point x[POINTS + 4];
#if REREADS
    UNROLL
    for (int i = 0; i < POINTS; i++)
        x[i] = broadcast(ZERO);
#endif
    if (from_memory)
        load_stage(c, x, s);
    else
        gather(c, tile, x, s, role, across, block);
    if (!from_memory && !to_memory)
        synchronise();
    UNROLL
    for (int turn = 0; turn < TURNS(count); turn++) {
        task t = task_at(c, turn, count, across);
        if (t.live)
            run_task(c, tile, x + turn * s.radix, t, s, role);
    }
    if (!to_memory)
        synchronise();
    block = s.span == 1 || role & FILTERS ? s.radix : 0;
    if (role & LAST && STORE_STAGED)
        store_tile(c, tile, block);
}

#if !SLICES
INLINE void run_pass(context c, local scalar *tile) {
    if (LOAD_STAGED && SYMMETRY == UNFOLDED && SIZE == PERIOD)
        load_tile_unfolding(&c, tile);
    else if (LOAD_STAGED)
        load_tile(&c, tile);
#define STAGE(role, block, s)                                                                      \
    c.tables = AFRESH(c.tables);                                                                   \
    run_stage(&c, tile, s, role, block);
    STAGES
}
#endif

#if CHAINED
INLINE void fft(PASS_PARAMETERS, local scalar *tile) {
    DECLARE_CONTEXT(c);
    run_pass(c, tile);
}
#elif !SLICES
kernel GROUP_OF(GROUP) void fft(PASS_PARAMETERS) {
    OPEN_KERNEL();
    local scalar tile[COLUMNS * PITCH];
    DECLARE_CONTEXT(c);
    run_pass(c, tile);
}
#endif
