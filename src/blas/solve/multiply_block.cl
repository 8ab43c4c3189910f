/* B = alpha A B on a GPU, for a triangle of at most ROWS rows. A group brings all of A and COLS of
 * B's columns to local memory at once, so it waits for memory only one time. A work-item takes one
 * column of two bands of rows: one from the top, whose sums are short, and one from the bottom. */

#define BANDS (2 * ITEMS / COLS)
#define BAND_ROWS (ROWS / BANDS)
#define A_SHARE (ROWS * ROWS / ITEMS)
#define B_SHARE (ROWS * COLS / ITEMS)

typedef struct {
    scalar a[ROWS][ROWS + 16 / sizeof(scalar)] __attribute__((aligned(16))); /* by columns */
    scalar b[ROWS][COLS + 1];
} staging;

/* A work-item's i-th element of a block, such that neighbours take neighbours in memory. */
INLINE int2 place_of(int i, int cols, bool by_rows) {
    uint at = get_local_id(0) + i * ITEMS;
    return by_rows ? (int2)(at / cols, at % cols) : (int2)(at % ROWS, at / ROWS);
}

/* The zeros above the diagonal are left out: they would turn an Inf in B into NaN. */
INLINE void multiply_band(scalar *sums, local const staging *s, int top, int col) {
    UNROLL
    for (int i = 0; i < BAND_ROWS; i++) {
        sums[i] = scaled(s->a[top + i][top + i], s->b[top + i][col]);
        UNROLL
        for (int k = 0; k < i; k++)
            sums[i] = multiply_add(s->a[top + k][top + i], s->b[top + k][col], sums[i]);
    }
    NO_UNROLL
    for (int first = 0; first < top; first += BAND_ROWS) {
        UNROLL
        for (int e = 0; e < BAND_ROWS * BAND_ROWS; e++) {
            int i = e % BAND_ROWS, k = first + e / BAND_ROWS;
            sums[i] = multiply_add(s->a[k][top + i], s->b[k][col], sums[i]);
        }
    }
}

kernel GROUP_OF(ITEMS) void multiply_block(global const stored *a_data, triangle all_a,
                                           global stored *b_data, right_sides all, scalar alpha) {
    OPEN_KERNEL();
    local staging s;
    right_sides b = sides_of(&all, get_group_id(0), COLS);
    triangle a = triangle_of(&all_a, member_of(&all, get_group_id(0)));
    bool b_by_rows = abs(b.col_stride) < abs(b.row_stride);
    int size = a.size, cols = b.cols;

    scalar from_a[A_SHARE], from_b[B_SHARE];
    UNROLL
    for (int i = 0; i < B_SHARE; i++) {
        int2 p = place_of(i, COLS, b_by_rows);
        from_b[i] = p.x < size && p.y < cols ? load(b_data, side_at(&b, p.x, p.y)) : ZERO;
    }
    UNROLL
    for (int i = 0; i < A_SHARE; i++) {
        int2 p = place_of(i, ROWS, is_by_rows(&a));
        bool is_read = p.x < size && p.y + a.unit_diagonal <= p.x;
        from_a[i] = is_read ? load(a_data, triangle_at(&a, p.x, p.y)) : from_real(1);
    }
    UNROLL
    for (int i = 0; i < A_SHARE; i++) {
        int2 p = place_of(i, ROWS, is_by_rows(&a));
        s.a[p.y][p.x] = conjugate_if(a.conjugate, from_a[i]);
    }
    UNROLL
    for (int i = 0; i < B_SHARE; i++) {
        int2 p = place_of(i, COLS, b_by_rows);
        s.b[p.x][p.y] = scaled(alpha, from_b[i]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    int col = (uint)get_local_id(0) % COLS, band = (uint)get_local_id(0) / COLS;
    int tops[2] = {band * BAND_ROWS, (BANDS - 1 - band) * BAND_ROWS};
    scalar sums[2][BAND_ROWS];
    UNROLL
    for (int j = 0; j < 2; j++)
        multiply_band(sums[j], &s, tops[j], col);
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (int e = 0; e < 2 * BAND_ROWS; e++)
        s.b[tops[e / BAND_ROWS] + e % BAND_ROWS][col] = sums[e / BAND_ROWS][e % BAND_ROWS];
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (int i = 0; i < B_SHARE; i++) {
        int2 p = place_of(i, COLS, b_by_rows);
        if (p.x < size && p.y < cols)
            store(b_data, side_at(&b, p.x, p.y), s.b[p.x][p.y]);
    }
}
