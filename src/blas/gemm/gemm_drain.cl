/* How a tile is stored by way of local memory, so that neighbouring work-items write neighbouring
 * elements whatever layout the product left them in. */

/* The columns of the tile's row i that are wanted: from x, up to y. */
INLINE int2 wanted_columns(const product *p, const tile *t, int i, int diagonal) {
    return (int2)(p->triangle < 0 ? diagonal : 0, i >= t->rows      ? 0
                                                  : p->triangle > 0 ? min(diagonal + 1, t->cols)
                                                                    : t->cols);
}

#if defined(CAPABILITY) && !FUSED && !RESIDUES && C_BYTES >= 4
#define UPDATES_WHOLE

/* With no element to test, registers are left for twice as many reads of C at a time. */
INLINE void update_whole(const product *p, const tile *t, local const total *from, int from_step,
                         global char *c, long c_step, int count) {
    enum { BATCH = 128 / C_BYTES };
    NO_UNROLL
    for (int done = 0; done < count; done += BATCH, from += BATCH * from_step) {
        number old[BATCH];
        UNROLL
        for (int e = 0; e < BATCH; e++)
            old[e] = e < count ? load_number(C_TYPE, c + e * c_step) : (number)0;
        c = (global char *)opaque(c);
        UNROLL
        for (int e = 0; e < BATCH; e++, c += c_step)
            if (e < count)
                store_number(
                    c, epilogue(p, t, false, from[e * from_step], old[e], terms_of(p, t, true, 0)));
    }
}
#endif

/* Delivers `count` sums of row i, from column j on, `step` columns apart. They lie `from_step`
 * apart in local memory. C is read a batch at a time, so that the reads overlap. */
INLINE void drain(const product *p, const tile *t, local const total *from, int from_step, int i,
                  int j, int step, int count) {
    enum { BATCH = FUSED || C_BYTES < 4 ? 4 : C_BYTES == 4 ? 16 : 8 };
    int diagonal = clamp(t->row + i - t->col, (coordinate)-1, (coordinate)TILE_N);
    int2 wanted = wanted_columns(p, t, i, diagonal);
    int real_column = IS_COMPLEX && p->hermitian ? diagonal : -1;
    int end = min(j + count * step, wanted.y);
    if (p->parts > 1) {
        global total *sums = t->sums + i + j * p->m;
#pragma unroll 4
        for (; j < end; j += step, from += from_step, sums += step * p->m)
            *sums = *from;
        return;
    }
    if (FUSED && j >= end)
        return;
    global char *c = C_AT(p, t, i, j);
    global const char *old_c = OLD_AT(p, t, i, j);
    long c_step = step * p->c.col_stride, old_step = step * OLD_LAYOUT(p).col_stride;
    terms row = terms_of(p, t, true, i);
    /* Where k is short, the tests below would take as long as the product. */
    if (!FUSED && is_zero(t->beta) && !p->triangle && wanted.y > j + (count - 1) * step) {
#pragma unroll 8
        for (int e = 0; e < count; e++, c += c_step)
            store_number(c, epilogue(p, t, false, from[e * from_step], 0, row));
        return;
    }
#ifdef UPDATES_WHOLE
    if (!is_zero(t->beta) && real_column < j && wanted.x <= j &&
        wanted.y > j + (count - 1) * step) {
        update_whole(p, t, from, from_step, c, c_step, count);
        return;
    }
#endif
    NO_UNROLL
    for (; j < end; j += BATCH * step, from += BATCH * from_step) {
        number old[BATCH];
        terms more[BATCH];
        UNROLL
        for (int e = 0; e < BATCH; e++) {
            old[e] = 0;
            more[e] = joined(row, terms_of(p, t, false, min(j + e * step, end - 1)));
        }
        if (!is_zero(t->beta)) {
            UNROLL
            for (int e = 0; e < BATCH; e++)
                if (j + e * step >= wanted.x && j + e * step < end)
                    old[e] = load_number(C_TYPE, old_c + e * old_step);
        }
        UNROLL
        for (int e = 0; e < BATCH; e++) {
            if (e >= count)
                continue;
            number x =
                epilogue(p, t, j + e * step == real_column, from[e * from_step], old[e], more[e]);
            if (j + e * step >= wanted.x && j + e * step < end)
                store_number(c + e * c_step, x);
        }
        c += BATCH * c_step;
        old_c += BATCH * old_step;
    }
}
