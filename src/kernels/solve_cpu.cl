/* Forward substitution on a CPU. A work-item takes a strip of right-hand sides, one to a vector
 * lane, and keeps their unknowns in cache. It goes down A by ROWS rows, which are packed first, so
 * the inner loop is GEMM's. LANES reals fill a register; MOST_ROWS bounds A's size. */

typedef REALS(LANES) lanes;

/* One row of a strip: real and imaginary parts, or two vectors of real right-hand sides. */
typedef struct {
    lanes first, second;
} strip_row;

#define STRIP (IS_COMPLEX ? LANES : 2 * LANES)

/* Panel p holds ROWS rows from column 0 to the end of their triangle, column after column. */
INLINE long panel_start(long p) {
    return p * (p + 1) / 2 * ROWS * ROWS;
}

/* The diagonal is packed as its reciprocal. */
kernel GROUP_OF(1) void pack_triangle(global const stored *a_data, triangle a,
                                      global scalar *panels) {
    long index = get_group_id(0);
    long p = index % 2 ? index / 2 : get_num_groups(0) - 1 - index / 2; /* long, short, long */
    long top = p * ROWS;
    global scalar *out = panels + panel_start(p);
    long rows[ROWS];
    for (int i = 0; i < ROWS; i++)
        rows[i] = min(top + i, a.size - 1);
    for (long k = 0; k < top; k++, out += ROWS) {
        UNROLL
        for (int i = 0; i < ROWS; i++)
            out[i] = element(a_data, &a, rows[i], k);
    }
    NO_UNROLL
    for (int j = 0; j < ROWS; j++, out += ROWS) {
        out[j] = pivot_reciprocal(a_data, &a, top + j);
        NO_UNROLL
        for (int i = j + 1; i < ROWS; i++)
            out[i] = top + i < a.size ? element(a_data, &a, top + i, top + j) : ZERO;
    }
}

/* sum + a x */
INLINE strip_row add_product(strip_row sum, scalar a, strip_row x) {
#if IS_COMPLEX
    return (strip_row){a.x * x.first + (sum.first - a.y * x.second),
                       a.x * x.second + (sum.second + a.y * x.first)};
#else
    return (strip_row){a * x.first + sum.first, a * x.second + sum.second};
#endif
}

/* Moves one element from B to its lane, or back. */
INLINE void move(bool inward, global stored *data, long at, local strip_row *row, int lane,
                 scalar alpha) {
    local real *parts = (local real *)row + lane;
#if IS_COMPLEX
    if (inward) {
        scalar x = scaled(alpha, load(data, at));
        parts[0] = x.x;
        parts[LANES] = x.y;
    } else {
        store(data, at, (scalar)(parts[0], parts[LANES]));
    }
#else
    if (inward)
        *parts = alpha * load(data, at);
    else
        store(data, at, *parts);
#endif
}

/* Rows [first, end) of the strip, in the order in which B holds them. */
INLINE void move_rows(bool inward, global stored *data, const right_sides *b, local strip_row *x,
                      long first, long end, scalar alpha) {
    if (b->col_stride == 1 && b->cols == STRIP) {
        for (long i = first; i < end; i++) {
            UNROLL
            for (int lane = 0; lane < STRIP; lane++)
                move(inward, data, side_at(b, i, 0) + lane, x + i, lane, alpha);
        }
        return;
    }
    for (int lane = 0; lane < b->cols; lane++) {
#pragma unroll 4
        for (long i = first; i < end; i++)
            move(inward, data, side_at(b, i, lane), x + i, lane, alpha);
    }
}

/* x[0 .. top) is known, and the ROWS rows that follow hold the right-hand sides. */
INLINE void solve_rows(global const scalar *panel, local strip_row *x, long top) {
    const strip_row zero = {0, 0};
    strip_row sums[ROWS];
    UNROLL
    for (int i = 0; i < ROWS; i++)
        sums[i] = zero;
#pragma unroll 4
    for (long k = 0; k < top; k++, panel += ROWS) {
        UNROLL
        for (int i = 0; i < ROWS; i++)
            sums[i] = add_product(sums[i], panel[i], x[k]);
    }
    UNROLL
    for (int j = 0; j < ROWS; j++, panel += ROWS) {
        strip_row rest = {x[top + j].first - sums[j].first, x[top + j].second - sums[j].second};
        strip_row unknown = add_product(zero, panel[j], rest);
        x[top + j] = unknown;
        UNROLL
        for (int i = j + 1; i < ROWS; i++)
            sums[i] = add_product(sums[i], panel[i], unknown);
    }
}

/* B moves in and out by chunks of rows that stay in the first-level cache. */
#define CHUNK (8 * ROWS)

kernel GROUP_OF(1) void solve_strip(global const scalar *panels, long size, global stored *b_data,
                                    right_sides all, scalar alpha) {
    local strip_row x[MOST_ROWS + ROWS];
    right_sides b = group_sides(&all, STRIP);
    for (long first = 0; first < size; first += CHUNK) {
        long end = min(first + CHUNK, size);
        if (b.cols < STRIP || end == size)
            for (long i = first; i < end + ROWS - 1; i++)
                x[i] = (strip_row){0, 0};
        move_rows(true, b_data, &b, x, first, end, alpha);
        for (long top = first; top < end; top += ROWS)
            solve_rows(panels + panel_start(top / ROWS), x, top);
        move_rows(false, b_data, &b, x, first, end, alpha);
    }
}
