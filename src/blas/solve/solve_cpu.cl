/* Forward substitution on a CPU. A work-item takes a strip of right-hand sides, one to a vector
 * lane, and keeps their unknowns in cache. It goes down A by ROWS rows, which are packed first, so
 * the inner loop is GEMM's. A has at most MOST_ROWS rows. */

/* Panel p holds ROWS rows from column 0 to the end of their triangle, column after column. */
INLINE long panel_start(long p) {
    return p * (p + 1) / 2 * ROWS * ROWS;
}

INLINE long panel_count(const triangle *a) {
    return (a->size + ROWS - 1) / ROWS;
}

/* Rows past the last repeat it. */
INLINE void pack_square(global const stored *a_data, const triangle *a, long top, long left,
                        global scalar *out) {
    long places[ROWS];
    UNROLL
    for (int i = 0; i < ROWS; i++)
        places[i] = min(top + i, a->size - 1) * a->row_stride;
    NO_UNROLL
    for (int j = 0; j < ROWS; j++, out += ROWS) {
        global const stored *column = a_data + triangle_at(a, 0, left + j);
        UNROLL
        for (int i = 0; i < ROWS; i++)
            out[i] = conjugate_if(a->conjugate, load(column, places[i]));
    }
}

/* Packs the squares that lie in line with the diagonal's square p, the way that A is stored. The
 * diagonal is packed as pivots. Where one of a square's says to divide, so does its first. */
OUT_OF_LINE void pack_line(global const stored *a_data, triangle a, long p, global scalar *panels) {
    bool by_rows = is_by_rows(&a);
    NO_UNROLL
    for (long q = by_rows ? 0 : p + 1; q < (by_rows ? p : panel_count(&a)); q++)
        pack_square(a_data, &a, max(p, q) * ROWS, min(p, q) * ROWS,
                    panels + panel_start(max(p, q)) + min(p, q) * ROWS * ROWS);
    long top = p * ROWS;
    global scalar *out = panels + panel_start(p) + top * ROWS;
    NO_UNROLL
    for (int j = 0; j < ROWS; j++, out += ROWS) {
        out[j] = pivot_of(diagonal(a_data, &a, top + j));
        if (must_divide(out[j]))
            out[-j * ROWS] = out[j];
        NO_UNROLL
        for (int i = j + 1; i < ROWS; i++)
            out[i] = top + i < a.size ? element(a_data, &a, top + i, top + j) : ZERO;
    }
}

kernel GROUP_OF(1) void pack_triangle(global const stored *a_data, triangle a,
                                      global scalar *panels) {
    OPEN_KERNEL();
    long count = panel_count(&a), member = get_group_id(0) / count, index = get_group_id(0) % count;
    pack_line(a_data, triangle_of(&a, member), in_turns(index, count),
              panels + member * panel_start(count));
}

/* Rows that are adjacent run backwards where A was upper: this is the lowest of RUN from `row`. */
INLINE long run_at(const right_sides *b, long row) {
    return side_at(b, b->row_stride > 0 ? row : row + RUN - 1, 0);
}

INLINE void read_sides(local strip *x, global const stored *data, const right_sides *b, long row,
                       long end) {
    NO_UNROLL
    for (; b->col_stride == 1 && b->cols == STRIP && row < end; row++)
        x[row] = load_strip(data + side_at(b, row, 0));
    NO_UNROLL
    for (; abs(b->row_stride) == 1 && row + RUN <= end; row += RUN) {
        strip run[RUN];
        gather_run(run, data + run_at(b, row), b->col_stride, b->cols);
        UNROLL
        for (int i = 0; i < RUN; i++)
            x[row + (b->row_stride > 0 ? i : RUN - 1 - i)] = run[i];
    }
    NO_UNROLL
    for (; row < end; row++)
        x[row] = gather_strip(data + side_at(b, row, 0), b->col_stride, b->cols);
}

/* `x` starts at row `first`. */
INLINE void write_sides(global stored *data, const right_sides *b, local const strip *x, long first,
                        long end) {
    long row = first;
    NO_UNROLL
    for (; b->col_stride == 1 && b->cols == STRIP && row < end; row++)
        store_strip(data + side_at(b, row, 0), x[row - first]);
    NO_UNROLL
    for (; abs(b->row_stride) == 1 && b->cols == STRIP && row + RUN <= end; row += RUN) {
        strip run[RUN];
        UNROLL
        for (int i = 0; i < RUN; i++)
            run[i] = x[row - first + (b->row_stride > 0 ? i : RUN - 1 - i)];
        scatter_run(data + run_at(b, row), b->col_stride, run);
    }
    for (int lane = 0; lane < b->cols && row < end; lane++) {
#pragma unroll 4
        for (long i = row; i < end; i++)
            store(data, side_at(b, i, lane), LANE((local const real *)(x + (i - first)), lane));
    }
}

INLINE strip times(scalar factor, strip x) {
    if (is_real(factor))
        return (strip){real_part(factor) * x.first, real_part(factor) * x.second};
    return (strip){SCALED(factor, x.first, -x.second), SCALED(factor, x.second, x.first)};
}

INLINE strip difference(strip x, strip y) {
    return (strip){x.first - y.first, x.second - y.second};
}

INLINE void multiply_panel(strip sums[ROWS], global const scalar *panel, local const strip *x,
                           long length) {
    UNROLL
    for (int i = 0; i < ROWS; i++)
        sums[i] = ZERO_STRIP;
#pragma unroll 4
    for (long k = 0; k < length; k++, panel += ROWS) {
        UNROLL
        for (int i = 0; i < ROWS; i++)
            sums[i] = add_packed_product(sums[i], panel + i, x[k]);
    }
}

/* x[0 .. top) is known, and the ROWS rows that follow hold the right-hand sides. A product leaves
 * x as it is, and puts its rows in `products`. */
INLINE void solve_rows(global const scalar *panel, local strip *x, long top,
                       local strip *products) {
    strip sums[ROWS];
    multiply_panel(sums, panel, x, top);
    panel += top * ROWS;
    UNROLL
    for (int j = 0; j < ROWS; j++, panel += ROWS) {
        strip unknown = MULTIPLIES ? x[top + j] : times(panel[j], difference(x[top + j], sums[j]));
        if (MULTIPLIES)
            products[j] = strip_sum(sums[j], times(panel[j], unknown));
        else
            x[top + j] = unknown;
        UNROLL
        for (int i = j + 1; i < ROWS; i++)
            sums[i] = add_product(sums[i], panel[i], unknown);
    }
}

/* The same by division, a row at a time. */
INLINE void divide_rows(global const scalar *panel, local strip *x, long top,
                        global const stored *a_data, const triangle *a) {
    NO_UNROLL
    for (long row = top; row < top + ROWS; row++, panel++) {
        strip sum = ZERO_STRIP;
        NO_UNROLL
        for (long k = 0; k < row; k++)
            sum = add_packed_product(sum, panel + k * ROWS, x[k]);
        x[row] = difference(x[row], sum);
        local real *parts = (local real *)(x + row);
        NO_UNROLL
        for (int lane = 0; lane < STRIP; lane++) {
            scalar unknown = quotient(LANE(parts, lane), diagonal(a_data, a, row));
            SET_LANE(parts, lane, unknown);
        }
    }
}

INLINE void solve_panels(global const stored *a_data, const triangle *a,
                         global const scalar *panels, local strip *x, long first, long end,
                         local strip *products) {
    for (long top = first; top < end; top += ROWS) {
        global const scalar *panel = panels + panel_start(top / ROWS);
        if (must_divide(panel[top * ROWS]))
            divide_rows(panel, x, top, a_data, a);
        else
            solve_rows(panel, x, top, products + (top - first));
    }
}

/* B moves in and out by chunks of rows that stay in the first-level cache. */
#define CHUNK (8 * ROWS)

INLINE void solve_sides(global const stored *a_data, triangle a, global stored *b_data,
                        right_sides b, scalar alpha, global const scalar *panels, local strip *x,
                        local strip *products) {
    for (long first = 0; first < a.size; first += CHUNK) {
        long end = min(first + CHUNK, a.size);
        read_sides(x, b_data, &b, first, end);
        NO_UNROLL
        for (long row = first; row < end && !is_zero(alpha - from_real(1)); row++)
            x[row] = times(alpha, x[row]);
        for (long row = end; row < end + ROWS - 1; row++)
            x[row] = ZERO_STRIP;
        solve_panels(a_data, &a, panels, x, first, end, products);
        write_sides(b_data, &b, MULTIPLIES ? products : x + first, first, end);
    }
}

/* A group takes a run of strips. Where it `packs`, it has panels of its own. */
kernel GROUP_OF(1) void solve_strip(global const stored *a_data, triangle all_a,
                                    global stored *b_data, right_sides all, scalar alpha,
                                    global scalar *panels, int packs) {
    OPEN_KERNEL();
    local strip x[MOST_ROWS + ROWS], products[MULTIPLIES ? CHUNK : 1];
    long shares = all.shares * all.batch, count = panel_count(&all_a), packed = -1;
    long end = shares * (get_group_id(0) + 1) / get_num_groups(0);
    NO_UNROLL
    for (long share = shares * get_group_id(0) / get_num_groups(0); share < end; share++) {
        long member = all_a.batch_stride ? member_of(&all, share) : 0;
        triangle a = triangle_of(&all_a, member);
        global scalar *mine = panels + (packs ? get_group_id(0) : member) * panel_start(count);
        for (long p = 0; packs && packed != member && p < count; p++)
            pack_line(a_data, a, p, mine);
        packed = member;
        solve_sides(a_data, a, b_data, sides_of(&all, share, STRIP), alpha, mine, x, products);
    }
}
