/* Forward substitution on a CPU for too few strips to share out: cores share the rows instead. A
 * group takes LINK rows of `width` strips, and subtracts each earlier block's share as that is
 * solved. Its `panels` hold one square of A at a time. */

#define LINK (16 * ROWS) /* as in substitute.c */
#define COLUMNS_AHEAD 16

/* A column's part of the whole panels in `rows`, whose elements are `step` apart: 1 or -1. */
INLINE void pack_column(global const stored *column, int step, long ahead, int rows,
                        bool conjugates, global scalar *out) {
    NO_UNROLL
    for (int row = 0; row < rows; row += ROWS, column += ROWS * step, out += ROWS * LINK) {
        foresee(column + ahead);
        scalar held[ROWS];
        UNROLL
        for (int i = 0; i < ROWS; i++)
            held[i] = load(column, i * step);
        UNROLL
        for (int i = 0; i < ROWS; i++)
            out[i] = conjugate_if(conjugates, held[i]);
    }
}

/* It follows A's lines, and asks for later ones: they are too short for the prefetcher. */
OUT_OF_LINE void pack_block(global const stored *a_data, triangle a, long top, long left,
                            global scalar *panels) {
    int rows = min(a.size - top, (long)LINK);
    int whole = abs(a.row_stride) == 1 ? rows / ROWS * ROWS : 0;
    NO_UNROLL
    for (int j = 0; whole && j < LINK; j++) {
        global const stored *column = a_data + triangle_at(&a, top, left + j);
        long ahead = COLUMNS_AHEAD * a.col_stride;
        if (a.row_stride > 0)
            pack_column(column, 1, ahead, whole, a.conjugate, panels + j * ROWS);
        else
            pack_column(column, -1, ahead, whole, a.conjugate, panels + j * ROWS);
    }
    NO_UNROLL
    for (int row = whole; row < rows; row += ROWS) {
        NO_UNROLL
        for (int j = 0; j < LINK; j += ROWS) {
            UNROLL
            for (int i = 0; i < ROWS; i++)
                foresee(a_data + triangle_at(&a, top + row + 2 * ROWS + i, left + j));
            pack_square(a_data, &a, top + row, left + j, panels + row * LINK + j * ROWS);
        }
    }
}

/* Strip s of b, from a row on. */
INLINE right_sides strip_at(const right_sides *b, long row, int s) {
    right_sides part = *b;
    part.offset = side_at(b, row, s * STRIP);
    part.cols = min(b->cols - s * STRIP, (long)STRIP);
    return part;
}

kernel GROUP_OF(1) void solve_link(global const stored *a_data, triangle all_a,
                                   global stored *b_data, right_sides all, scalar alpha,
                                   global scalar *panels, int width, volatile global uint *counts) {
    OPEN_KERNEL();
    local strip x[MOST_ROWS]; /* an earlier block's unknowns, and then this one's for each strip */
    uint ticket = draw_ticket(counts);
    long chains = all.shares * all.batch, chain = ticket % chains, block = ticket / chains;
    long top = block * LINK, rows = min(all_a.size - top, (long)LINK);
    triangle a = triangle_of(&all_a, member_of(&all, chain));
    right_sides b = sides_of(&all, chain, width * STRIP);
    int strips = (b.cols + STRIP - 1) / STRIP;
    panels += (long)ticket * LINK * LINK;

    NO_UNROLL
    for (long k = -1; k < block; k++) { /* the first turn reads B */
        if (k >= 0) {
            pack_block(a_data, a, top, k * LINK, panels);
            await_block(counts + 1 + chain, k);
        }
        NO_UNROLL
        for (int s = 0; s < strips; s++) {
            right_sides part = strip_at(&b, k < 0 ? top : k * LINK, s);
            local strip *mine = x + (s + 1) * LINK;
            read_sides(x, b_data, &part, 0, k < 0 ? rows : LINK);
            NO_UNROLL
            for (int i = 0; k < 0 && i < LINK; i++)
                mine[i] = i < rows ? times(alpha, x[i]) : ZERO_STRIP;
            NO_UNROLL
            for (int first = 0; k >= 0 && first < rows; first += ROWS) {
                strip sums[ROWS];
                multiply_panel(sums, panels + first * LINK, x, LINK);
                UNROLL
                for (int i = 0; i < ROWS; i++)
                    mine[first + i] = difference(mine[first + i], sums[i]);
            }
        }
    }

    a.offset = triangle_at(&a, top, top);
    a.size = rows;
    for (long p = 0; p < panel_count(&a); p++)
        pack_line(a_data, a, p, panels);
    NO_UNROLL
    for (int s = 0; s < strips; s++) {
        right_sides part = strip_at(&b, top, s);
        solve_panels(a_data, &a, panels, x + (s + 1) * LINK, 0, rows, x);
        write_sides(b_data, &part, x + (s + 1) * LINK, 0, rows);
    }
    announce_block(counts + 1 + chain, block, top + rows == all_a.size);
}
