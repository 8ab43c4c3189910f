/* What the substitution kernels share. They solve A X = alpha B in place, for a lower triangular A:
 * the host turns an upper one into that by reversing the order of rows and columns. */

/* Element (i, j) lies at offset + i row_stride + j col_stride, and in packed storage a further
 * row_bend i (i + 1) / 2 + col_bend j (j + 1) / 2. */
typedef struct {
    long offset, row_stride, col_stride;
    long row_bend, col_bend;
    long size, band; /* rows, and stored diagonals below the main one */
    int conjugate, unit_diagonal;
} triangle;

typedef struct {
    long offset, row_stride, col_stride;
    long cols;
} right_sides;

INLINE long triangle_at(const triangle *a, long row, long col) {
    long at = a->offset + row * a->row_stride + col * a->col_stride;
    if (MAY_BE_PACKED)
        at += a->row_bend * (row * (row + 1) >> 1) + a->col_bend * (col * (col + 1) >> 1);
    return at;
}

INLINE scalar element(global const stored *data, const triangle *a, long row, long col) {
    return conjugate_if(a->conjugate, load(data, triangle_at(a, row, col)));
}

INLINE long side_at(const right_sides *b, long row, long col) {
    return b->offset + row * b->row_stride + col * b->col_stride;
}

/* This group's right-hand sides, where each group takes `width`. */
INLINE right_sides group_sides(const right_sides *all, long width) {
    long left = get_group_id(0) * width;
    return (right_sides){side_at(all, 0, left), all->row_stride, all->col_stride,
                         min(all->cols - left, width)};
}

/* The complex one is scaled, so that no square overflows or vanishes. */
INLINE scalar reciprocal(scalar x) {
#if IS_COMPLEX
    real size = fmax(fabs(x.x), fabs(x.y));
    x /= size;
    return (scalar)(x.x, -x.y) / (x.x * x.x + x.y * x.y) / size;
#else
    return 1 / x;
#endif
}

INLINE scalar pivot_reciprocal(global const stored *data, const triangle *a, long row) {
    if (a->unit_diagonal || row >= a->size)
        return from_real(1);
    return reciprocal(element(data, a, row, row));
}
