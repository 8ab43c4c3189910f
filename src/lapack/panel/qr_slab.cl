/* QR's rows for a slab C: the multiples of V's columns that it loses. With T the diagonal of the
 * conjugates of tau, they solve (I + the part of T V' V below its diagonal) Y = T V' C. */

#define DEPTH (16384 / (int)sizeof(strip)) /* so that strips stay in the first-level cache */

/* V's transpose lies after V. */
INLINE packed transposed(const packed *v, long rows) {
    return (packed){.strips = strips_at(v, v->count),
                    .count = (v->cols + STRIP - 1) / STRIP,
                    .pitch = rows | 1};
}

/* Adds to `totals` a strip of V' C, over so many rows, for C's first COLS columns. Those past the
 * last stand for it. */
INLINE void add_products(global strip *totals, global const strip *v, global const stored *data,
                         long row_stride, long col_stride, int rows, int cols) {
    strip sums[COLS];
    long offsets[COLS];
    UNROLL
    for (int j = 0; j < COLS; j++) {
        sums[j] = ZERO_STRIP;
        offsets[j] = min(j, cols - 1) * col_stride;
    }
    NO_UNROLL
    for (global const strip *end = v + rows; v < end; v++, data += row_stride) {
        strip conjugate = {v->first, IS_COMPLEX ? -v->second : v->second};
        UNROLL
        for (int j = 0; j < COLS; j++)
            sums[j] =
                add_packed_product(sums[j], (global const scalar *)(data + offsets[j]), conjugate);
    }
    UNROLL
    for (int j = 0; j < COLS; j++)
        totals[j] = strip_sum(totals[j], sums[j]);
}

/* With neither stride known, each column's address would take a register and an addition. */
INLINE void add_products_of(global strip *totals, global const strip *v, global const stored *data,
                            const matrix *c, int rows, int cols) {
    if (c->col_stride == 1 && cols >= COLS)
        add_products(totals, v, data, c->row_stride, 1, rows, COLS);
    else if (c->row_stride == 1)
        add_products(totals, v, data, 1, c->col_stride, rows, cols);
    else
        add_products(totals, v, data, c->row_stride, c->col_stride, rows, cols);
}

/* T V' C, by rows that lie `pitch` apart. Its sums are kept after the slab's rows. Where C is V,
 * only the part below the diagonal is right. */
OUT_OF_LINE void take_products(global stored *products, int pitch, const packed *restrict v, slab b,
                               global const stored *data, global const stored *tau,
                               const panel *restrict p) {
    packed across = transposed(v, p->a.rows);
    global strip *totals = (global strip *)(b.rows + v->cols * SLAB);
    for (int i = 0; i < across.count * SLAB; i++)
        totals[i] = ZERO_STRIP;
    for (long top = 0; top < p->a.rows; top += DEPTH)
        for (int s = 0; s < across.count; s++)
            for (int j = 0; j < b.cols && (b.first || j < (s + 1) * STRIP); j += COLS)
                add_products_of(totals + s * SLAB + j, strips_at(&across, s) + top,
                                data + index_of(p->a, top, b.first + j), &p->a,
                                min(p->a.rows - top, (long)DEPTH), b.cols - j);
    for (int k = 0; k < v->cols; k++) {
        scalar factor = load(tau, index_of(p->results, k, 0));
        global const real *sums = (global const real *)(totals + k / STRIP * SLAB) + k % STRIP;
        for (int j = 0; j < b.cols; j++)
            store(products, k * pitch + j, multiply(conjugated(factor), FACTOR_AT(sums, j)));
    }
}

INLINE void take_rows(const packed *last, slab b, global stored *data, global const stored *tau,
                      const panel *p) {
    take_products(b.rows, SLAB, last, b, data, tau, p);
    solve_slab(last, b);
}

/* Stores a factored panel, and leaves V in the strips, its transpose after them, and T V' V in
 * `top`. R makes way for V's ones and zeros meanwhile, and waits in a slab's `rows`. */
OUT_OF_LINE void prepare_reflectors(const packed *restrict v, global stored *rows,
                                    global stored *data, global const stored *tau,
                                    const panel *restrict p) {
    for (int j = 0; j < v->cols; j++)
        for (int i = 0; i <= j; i++) {
            store(rows, j * SLAB + i, element_at(v, i, j));
            set_element(v, i, j, i == j ? ONE : ZERO);
        }
    matrix a = p->a;
    transfer(v, data, a, true);
    packed across = transposed(v, a.rows);
    transfer(&across, data, (matrix){a.offset, a.cols, a.rows, 1, a.col_stride, a.row_stride},
             false);
    take_products((global stored *)v->top, v->top_pitch, v, (slab){rows, 0, v->cols}, data, tau, p);
    for (int j = 0; j < v->cols; j++)
        for (int i = 0; i <= j; i++)
            store(data, index_of(a, i, j), load(rows, j * SLAB + i));
}
