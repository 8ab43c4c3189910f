/* A panel on a CPU. A work-item copies it into strips of rows, whatever its layout, and factors the
 * copy, BLOCK columns at a time. */

typedef struct {
    global strip *strips; /* element (s, j) at s * pitch + j */
    global scalar *top;   /* LU's and QR's square, by rows, with room for a strip after each */
    int count, pitch, top_pitch, cols;
} packed;

/* An odd pitch spreads a column over the cache's sets, and this one leaves room for a whole block.
 */
INLINE packed packed_at(global char *memory, long rows, int cols) {
    int width = (cols + BLOCK - 1) / BLOCK * BLOCK, top_pitch = width + STRIP;
    int top_rows = IS_CHOLESKY ? 0 : cols;
    return (packed){(global strip *)memory + (top_rows * top_pitch + STRIP - 1) / STRIP,
                    (global scalar *)memory,
                    (rows + STRIP - 1) / STRIP,
                    width + 1,
                    top_pitch,
                    cols};
}

INLINE global scalar *top_row(const packed *x, int k) {
    return x->top + k * x->top_pitch;
}

INLINE global strip *strips_at(const packed *x, long s) {
    return x->strips + s * x->pitch;
}

INLINE scalar element_at(const packed *x, uint row, int col) {
    return LANE((global const real *)(strips_at(x, row / STRIP) + col), row % STRIP);
}

INLINE void set_element(const packed *x, uint row, int col, scalar value) {
    SET_LANE((global real *)(strips_at(x, row / STRIP) + col), row % STRIP, value);
}

/* Lanes [from, end) of a strip, from elements that are `stride` apart, or back. */
INLINE void transfer_lanes(global strip *mine, global stored *there, long stride, int from, int end,
                           bool back) {
    global real *parts = (global real *)mine;
    if (!back)
        *mine = ZERO_STRIP;
    if (!IS_COMPLEX && stride == 1 && from < end) {
        global void *here = parts + from, *yonder = there + from;
        COPY_SHORT(back ? yonder : here, global, (back ? here : yonder),
                   (end - from) * sizeof(real));
        return;
    }
    NO_UNROLL
    for (int lane = from; lane < end; lane++)
        if (back) {
            store(there, lane * stride, LANE(parts, lane));
        } else {
            scalar found = load(there, lane * stride);
            SET_LANE(parts, lane, found);
        }
}

INLINE void transfer_strip(const packed *x, global stored *data, const matrix *a, long top, int col,
                           bool back) {
    global strip *mine = strips_at(x, top / STRIP) + col;
    global stored *there = data + index_of(*a, top, col);
    int from = IS_CHOLESKY ? max(col - top, 0L) : 0, end = min(a->rows - top, (long)STRIP);
    if (a->row_stride != 1 || from > 0 || end < STRIP)
        transfer_lanes(mine, there, a->row_stride, from, end, back);
    else if (back)
        store_strip(there, *mine);
    else
        *mine = load_strip(there);
}

/* RUN whole strips of a matrix that lies by rows. */
INLINE void transfer_run(global strip *mine, global stored *there, long stride, bool back) {
    strip run[RUN];
    if (back) {
        UNROLL
        for (int j = 0; j < RUN; j++)
            run[j] = mine[j];
        scatter_run(there, stride, run);
        return;
    }
    gather_run(run, there, stride, STRIP);
    UNROLL
    for (int j = 0; j < RUN; j++)
        mine[j] = run[j];
}

/* Copies A, or Cholesky's lower triangle, into the strips, or back. It goes in blocks that
 * are a few cache lines long either way. */
OUT_OF_LINE void transfer(const packed *restrict x, global stored *data, matrix a, bool back) {
    long height = a.col_stride == 1 ? STRIP : 32 * STRIP;
    for (long block = 0; block < a.rows; block += height) {
        long end = min(block + height, a.rows);
        int j = 0, cols = IS_CHOLESKY ? min(a.cols, (end + BLOCK - 1) / BLOCK * BLOCK) : a.cols;
        long whole = IS_CHOLESKY ? min(a.cols, block) : a.cols;
        for (; a.col_stride == 1 && end == block + STRIP && j + RUN <= whole; j += RUN)
            transfer_run(strips_at(x, block / STRIP) + j, data + index_of(a, block, j),
                         a.row_stride, back);
        for (; j < cols; j++) {
            long first = IS_CHOLESKY ? j / BLOCK * BLOCK / STRIP * STRIP : 0;
            for (long top = max(block, first); top < end; top += STRIP)
                transfer_strip(x, data, &a, top, j, back);
        }
    }
}
