/* Forward substitution on a GPU. A group takes COLS right-hand sides and goes down A in bands of
 * ROWS rows, whose sums it keeps in registers, TALL by WIDE to a work-item. A step brings STEP
 * columns of A to local memory, solves for STEP unknowns and adds their share to the sums below. */

#define ITEMS (ROWS / TALL * (COLS / WIDE))
#define PANEL_SHARE (ROWS * STEP / ITEMS)
#define BLOCK_SHARE ((STEP * COLS + ITEMS - 1) / ITEMS)
#define PAD (16 / (int)sizeof(scalar))
#define ALIGNED __attribute__((aligned(16)))

typedef struct {
    scalar panel[STEP][ROWS + PAD] ALIGNED;   /* A's columns */
    scalar block[STEP][COLS + PAD] ALIGNED;   /* the step's rows of B, then of X */
    scalar pending[STEP][COLS + PAD] ALIGNED; /* their sums */
    scalar pivots[ROWS] ALIGNED;              /* of the band's diagonal */
} staging;

/* A work-item's share of the next step's loads. */
typedef struct {
    scalar panel[PANEL_SHARE];
    scalar block[BLOCK_SHARE];
} loads;

/* A work-item's elements of a tile lie at (row, column) = start + i step, such that neighbours in
 * the group take neighbours in memory. */
typedef struct {
    int2 start, step;
} share;

INLINE share share_of(int rows, int cols, long row_stride, long col_stride) {
    uint item = get_local_id(0);
    if (cols > 1 && abs(col_stride) < abs(row_stride))
        return (share){(int2)(item / cols, item % cols), (int2)(ITEMS / cols, 0)};
    return (share){(int2)(item % rows, item / rows), (int2)(0, ITEMS / rows)};
}

INLINE bool in_block(int2 place) {
    return STEP * COLS % ITEMS == 0 ? true : place.x < STEP && place.y < COLS;
}

INLINE void fetch_panel(loads *next, global const stored *data, const triangle *a, share mine,
                        long top, long k) {
    int rows = min(a->size - top, (long)ROWS);
    long start = triangle_at(a, top + mine.start.x, k + mine.start.y);
    long step = mine.step.x * a->row_stride + mine.step.y * a->col_stride;
    UNROLL
    for (int i = 0; i < PANEL_SHARE; i++) {
        int2 p = mine.start + i * mine.step;
        uint depth = (int)(top - k) + p.x - p.y - 1; /* wraps on and above the diagonal */
        long at = MAY_BE_PACKED ? triangle_at(a, top + p.x, k + p.y) : start + i * step;
        next->panel[i] = p.x < rows && depth < (uint)a->band ? load(data, at) : ZERO;
    }
}

INLINE void fetch_block(loads *next, global const stored *data, const right_sides *b, share mine,
                        long k, long size) {
    UNROLL
    for (int i = 0; i < BLOCK_SHARE; i++) {
        int2 p = mine.start + i * mine.step;
        bool exists = in_block(p) && k + p.x < size && p.y < b->cols;
        next->block[i] = exists ? load(data, side_at(b, k + p.x, p.y)) : ZERO;
    }
}

INLINE void stage(local staging *s, const loads *next, share in_a, bool conjugate, share in_b,
                  scalar alpha) {
    UNROLL
    for (int i = 0; i < PANEL_SHARE; i++) {
        int2 p = in_a.start + i * in_a.step;
        s->panel[p.y][p.x] = conjugate_if(conjugate, next->panel[i]);
    }
    UNROLL
    for (int i = 0; i < BLOCK_SHARE; i++) {
        int2 p = in_b.start + i * in_b.step;
        if (in_block(p))
            s->block[p.x][p.y] = scaled(alpha, next->block[i]);
    }
}

INLINE bool step_must_divide(local staging *s, int first) {
    bool must = false;
    NO_UNROLL
    for (int j = 0; j < STEP; j++)
        must |= must_divide(s->pivots[first + j]);
    return must;
}

/* One right-hand side against the triangle that starts at the panel's row `first`. False, with
 * nothing changed, where it must divide. Such a pivot spreads its NaN to the last unknown, so an
 * ordinary step tests only that. */
INLINE bool substitute(local staging *s, int first, int col) {
    scalar x[STEP];
    UNROLL
    for (int i = 0; i < STEP; i++)
        x[i] = s->block[i][col] - s->pending[i][col];
    UNROLL
    for (int j = 0; j < STEP; j++) {
        x[j] = scaled(s->pivots[first + j], x[j]);
        UNROLL
        for (int i = j + 1; i < STEP; i++)
            x[i] = multiply_add(-s->panel[j][first + i], x[j], x[i]);
    }
    if (isnan(real_part(x[STEP - 1])) && step_must_divide(s, first))
        return false;
    UNROLL
    for (int i = 0; i < STEP; i++)
        s->block[i][col] = x[i];
    return true;
}

/* Substitution by division. The triangle starts at A's row k. */
INLINE void divide(local staging *s, int first, int col, global const stored *data,
                   const triangle *a, long k) {
    NO_UNROLL
    for (int i = 0; i < STEP; i++) {
        scalar rest = s->block[i][col] - s->pending[i][col];
        NO_UNROLL
        for (int j = 0; j < i; j++)
            rest = multiply_add(-s->panel[j][first + i], s->block[j][col], rest);
        s->block[i][col] = quotient(rest, diagonal(data, a, k + i));
    }
}

INLINE void write_block(local staging *s, global stored *b_data, const right_sides *b, share mine,
                        long k, long size) {
    UNROLL
    for (int i = 0; i < BLOCK_SHARE; i++) {
        int2 p = mine.start + i * mine.step;
        if (in_block(p) && k + p.x < size && p.y < b->cols)
            store(b_data, side_at(b, k + p.x, p.y), s->block[p.x][p.y]);
    }
}

INLINE void accumulate(scalar sums[TALL][WIDE], local staging *s, int row, int col) {
    UNROLL
    for (int k = 0; k < STEP; k++) {
        UNROLL
        for (int i = 0; i < TALL; i++) {
            UNROLL
            for (int j = 0; j < WIDE; j++)
                sums[i][j] = multiply_add(s->panel[k][row + i], s->block[k][col + j], sums[i][j]);
        }
    }
}

kernel GROUP_OF(ITEMS) void solve_tile(global const stored *a_data, triangle all_a,
                                       global stored *b_data, right_sides all, scalar alpha) {
    OPEN_KERNEL();
    local staging s;
    uint item = get_local_id(0);
    int row = item / (COLS / WIDE) * TALL;
    int col = item % (COLS / WIDE) * WIDE;
    right_sides b = sides_of(&all, get_group_id(0), COLS);
    triangle a = triangle_of(&all_a, member_of(&all, get_group_id(0)));
    share in_a = share_of(ROWS, STEP, a.row_stride, a.col_stride);
    share in_b = share_of(STEP, COLS, b.row_stride, b.col_stride);

    for (long top = a.known; top < a.size; top += ROWS) {
        long end = min(top + ROWS, a.size);
        long k = max(top - a.band, 0L) / STEP * STEP;
        loads next;
        fetch_panel(&next, a_data, &a, in_a, top, k);
        fetch_block(&next, b_data, &b, in_b, k, a.size);
        for (int i = item; i < ROWS; i += ITEMS)
            s.pivots[i] = pivot_of(diagonal(a_data, &a, top + i));
        scalar sums[TALL][WIDE] = {{ZERO}};

        NO_UNROLL
        for (; k < end; k += STEP) {
            bool solving = k >= top; /* else these unknowns come from an earlier band */
            int first = solving ? (int)(k - top) / STEP * STEP : -STEP;
            stage(&s, &next, in_a, a.conjugate, in_b, solving ? alpha : from_real(1));
            if (row >= first && row < first + STEP) {
                UNROLL
                for (int i = 0; i < TALL * WIDE; i++)
                    s.pending[row - first + i / WIDE][col + i % WIDE] = sums[i / WIDE][i % WIDE];
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            if (k + STEP < end) {
                fetch_panel(&next, a_data, &a, in_a, top, k + STEP);
                fetch_block(&next, b_data, &b, in_b, k + STEP, a.size);
            }
            if (solving && item < COLS && !substitute(&s, first, item))
                divide(&s, first, item, a_data, &a, k);
            barrier(CLK_LOCAL_MEM_FENCE);
            if (solving)
                write_block(&s, b_data, &b, in_b, k, a.size);
            if (row >= first + STEP)
                accumulate(sums, &s, row, col);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
