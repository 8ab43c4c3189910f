/* From a block's residues back to its sums, by the Chinese remainder theorem, and on through the
 * epilogue. The arithmetic is on whole numbers, so each sum is rounded once. */

#define ROWS (4 / PARTS)
#define LARGEST_GROUP 256 /* as in steps.c */

/* As in steps.c. */
typedef struct {
    long row, col, rows, cols;
    long offset, col_stride, plane_stride;
} block;

/* Of a number whose limbs below `first` are zero. */
INLINE void add_multiple(int *limbs, int factor, const whole *x, int first) {
    UNROLL
    for (int l = first; l < LIMBS; l++)
        limbs[l] += factor * x->limbs[l];
}

/* The member of its class that is nearest to zero. Limbs hold more than their bits, so the sum
 * carries its own rounding error along. */
INLINE double value_of(int *limbs, const whole *product, float reciprocal_top) {
    float top = (float)limbs[LIMBS - 1] * (1 << LIMB_BITS) + (float)limbs[LIMBS - 2];
    add_multiple(limbs, -convert_int_rte(top * reciprocal_top), product, 0);
    double step = 1L << 2 * LIMB_BITS, sum = limbs[LIMBS - 1], error = 0;
    UNROLL
    for (int l = LIMBS - 3; l >= 0; l -= 2) {
        double low = error * step + (double)((long)limbs[l + 1] * (1 << LIMB_BITS) + limbs[l]);
        double next = sum * step + low;
        error = sum * step - next + low;
        sum = next;
    }
    return sum;
}

/* Of ROWS adjacent elements: real ones', or complex ones' real parts and then imaginary parts. */
INLINE int4 residues_at(global const char *from, long plane_stride) {
#if IS_COMPLEX
    int2 plus = convert_int2(*(global const char2 *)from);
    int2 minus = convert_int2(*(global const char2 *)(from + plane_stride));
    return (int4)(plus + minus, plus - minus);
#else
    return convert_int4(*(global const char4 *)from);
#endif
}

INLINE void add_residues(int (*limbs)[LIMBS], global const char *from, long plane_stride,
                         global const plan *the, int first_limb) {
#ifndef ON_CPU
#pragma unroll 8
#endif
    for (int m = 0, count = the->count; m < count; m++, from += PARTS * plane_stride) {
        int4 r = residues_at(from, plane_stride);
        whole first = the->weights[m][0], last = the->weights[m][PARTS - 1];
        add_multiple(limbs[0], r.x, &first, first_limb);
        add_multiple(limbs[1], r.y, &first, first_limb);
        add_multiple(limbs[2], r.z, &last, first_limb);
        add_multiple(limbs[3], r.w, &last, first_limb);
    }
}

/* Of ROWS adjacent elements, in the plan's units. */
INLINE void find_sums(local scalar *sums, global const char *from, long plane_stride,
                      global const plan *the) {
    int limbs[4][LIMBS] = {{0}};
    if (the->shift < 2 * LIMB_BITS)
        add_residues(limbs, from, plane_stride, the, 0);
    else /* as for the usual count of moduli */
        add_residues(limbs, from, plane_stride, the, 2);
    whole product = the->product;
    UNROLL
    for (int e = 0; e < ROWS; e++) {
        scalar sum = value_of(limbs[e], &product, the->reciprocal_top);
#if IS_COMPLEX
        sum.y = value_of(limbs[ROWS + e], &product, the->reciprocal_top);
#endif
        sums[e] = sum;
    }
}

/* A group takes a stretch of one column. Its sums change hands, so that neighbouring work-items
 * write neighbouring elements. */
kernel FEW_LANES void rebuild(GEMM_ARGUMENTS, const block at, global const char *from,
                              global const plan *the) {
    OPEN_KERNEL();
    local scalar found[ROWS * LARGEST_GROUP] __attribute__((aligned(16)));
    uint item = get_local_id(0), group = get_local_size(0);
    uint down = ((uint)at.rows + ROWS * group - 1) / (ROWS * group);
    int top = (uint)get_group_id(0) % down * ROWS * group, j = (uint)get_group_id(0) / down;
    tile t = MEMBER_TILE(0);
    t.row = at.row;
    t.col = at.col;
    t.rows = at.rows;
    t.cols = at.cols;
    t.c += at.row * p.c.row_stride + at.col * p.c.col_stride;
    int i = top + ROWS * item;
    if (is_wanted(&p, &t, i, j) || (i < t.rows && is_wanted(&p, &t, min(i + ROWS, t.rows) - 1, j)))
        find_sums(found + ROWS * item, from + at.offset + i + j * at.col_stride, at.plane_stride,
                  the);
    double col_unit = the->unit * unit_of(the, p.m + at.col + j), units[ROWS];
    UNROLL
    for (int e = 0; e < ROWS; e++)
        units[e] = unit_of(the, at.row + min(top + (int)(item + e * group), t.rows - 1));
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (int e = 0, own = item; e < ROWS; e++, own += group)
        if (is_wanted(&p, &t, top + own, j))
            update(&p, &t, top + own, j, found[own] * col_unit * units[e]);
}
