/* Cholesky's rows for a slab: the adjoint of the panel's. */

INLINE void take_rows(const packed *last, slab b, global stored *data, global const stored *unused,
                      const panel *p) {
    for (int k = 0; k < last->cols; k++)
        for (int j = 0; j < b.cols; j++)
            store(b.rows, k * SLAB + j, conjugated(element_at(last, b.first + j, k)));
}
