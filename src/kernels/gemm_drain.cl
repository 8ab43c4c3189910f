/* The NVIDIA kernels' epilogue. Sums reach C by way of local memory, so that neighbouring
 * work-items write neighbouring elements whatever layout the product left them in. */

/* Whether all of the tile goes straight to C, with no element to be tested. */
INLINE bool is_plain(const product *p, const tile *t) {
    bool off_diagonal = !p->triangle || t->row >= t->col + TILE_N || t->col >= t->row + TILE_M;
    return t->rows == TILE_M && t->cols == TILE_N && off_diagonal && p->parts == 1;
}

/* Delivers `count` sums of row i, from column j on, `step` columns apart. They lie `from_step`
 * apart in local memory. C is read a batch at a time, so that the reads overlap. */
INLINE void drain(const product *p, const tile *t, local const scalar *from, int from_step, int i,
                  int j, int step, int count) {
    enum { BATCH = IS_HALF ? 4 : sizeof(scalar) == 4 ? 16 : 8 };
    int batch = min(count, (int)BATCH);
    bool plain = is_plain(p, t);
    global stored *c = t->c + i * p->c_row_stride + j * p->c_col_stride;
    long c_step = step * p->c_col_stride;
    NO_UNROLL
    for (int first = 0; first < count; first += batch) {
        scalar kept[BATCH];
        if (plain && is_zero(t->beta)) {
            UNROLL
            for (int e = 0; e < batch; e++)
                store(c, e * c_step, multiply(t->alpha, from[e * from_step]));
        } else if (plain) {
            UNROLL
            for (int e = 0; e < batch; e++)
                kept[e] = scaled(t->beta, load(c, e * c_step));
            UNROLL
            for (int e = 0; e < batch; e++)
                store(c, e * c_step, multiply_add(t->alpha, from[e * from_step], kept[e]));
        } else if (p->parts > 1) {
            UNROLL
            for (int e = 0; e < batch; e++)
                if (i < t->rows && j + e * step < t->cols)
                    t->sums[i + (j + e * step) * p->m] = from[e * from_step];
        } else {
            UNROLL
            for (int e = 0; e < batch; e++)
                kept[e] =
                    is_wanted(p, t, i, j + e * step) ? kept_part(p, t, i, j + e * step) : ZERO;
            UNROLL
            for (int e = 0; e < batch; e++)
                if (is_wanted(p, t, i, j + e * step))
                    put(p, t, i, j + e * step, from[e * from_step], kept[e]);
        }
        from += batch * from_step;
        c += batch * c_step;
        j += batch * step;
    }
}
