/* LU's rows for a slab: once its rows are swapped, its part of U. */

INLINE void take_rows(const packed *last, slab b, global stored *data, global const int *pivots,
                      const panel *p) {
    for (int j = 0; j < b.cols; j++)
        for (int k = 0; k < last->cols; k++) {
            long other =
                index_of(p->a, pivots[index_of(p->results, k, 0)] - 1 - p->first, b.first + j);
            store(b.rows, k * SLAB + j, load(data, other));
            store(data, other, load(data, index_of(p->a, k, b.first + j)));
        }
    solve_slab(last, b);
    for (int j = 0; j < b.cols; j++)
        for (int k = 0; k < last->cols; k++)
            store(data, index_of(p->a, k, b.first + j), load(b.rows, k * SLAB + j));
}
