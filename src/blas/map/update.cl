/* A += alpha x y^T, and with two terms its mirror image too, on the stored part of A. In a group,
 * a few neighbours share a tile and keep their elements of x and y in registers, so that nearly all
 * of their loads are of A. A group of one goes down its tile's columns by wides. */

typedef struct {
    int rows, cols; /* of a tile */
    int down_log2;  /* of the work-items that share it */
    int members;    /* of a batch, whose same tile a group of one takes */
    long folds; /* a triangle's strips of columns are numbered in pairs: a long and a short one */
    long down, across, batch;
} tiling;

/* The bits of OPERATION, as in update.c. */
enum { MIRRORED = 1, PLAIN = 2 };

typedef struct {
    bool mirrored;
    scalar alpha;
    global const stored *x, *y;
    global stored *a;
    view xv, yv, av;
} task;

/* Element (i, j) gains the product of row i's `own` and column j's, and that of their `mirror`s. */
typedef struct {
    scalar own, mirror;
} factors;

INLINE scalar element(global const stored *data, view v, long i, bool conjugates) {
    return conjugate_if(conjugates != v.conjugate, load(data, i * v.row_stride));
}

INLINE factors of_row(const task *t, long i) {
    return (factors){element(t->x, t->xv, i, false),
                     t->mirrored ? element(t->y, t->yv, i, t->av.hermitian) : ZERO};
}

INLINE factors of_column(const task *t, long j) {
    scalar mirror = t->mirrored ? scaled(t->alpha, element(t->x, t->xv, j, false)) : ZERO;
    return (factors){scaled(t->alpha, element(t->y, t->yv, j, false)),
                     conjugate_if(t->av.hermitian, mirror)};
}

INLINE scalar updated(const task *t, scalar a, factors row, factors column, bool on_diagonal) {
    a = multiply_add(row.own, column.own, a);
    a = t->mirrored ? multiply_add(row.mirror, column.mirror, a) : a;
    return on_diagonal && t->av.hermitian ? from_real(real_part(a)) : a;
}

#if GROUP == 1
#define TURN 4 /* wides */

INLINE void update_wide(const task *t, bool mirrored, global stored *a, long i, wide own,
                        wide mirror) {
    wide x = conjugate_wide_if(t->xv.conjugate, load_whole(t->x + i));
    wide sum = multiply_add_wide(x, own, load_whole(a + i));
    if (mirrored) {
        wide y = conjugate_wide_if(t->yv.conjugate != t->av.hermitian, load_whole(t->y + i));
        sum = multiply_add_wide(y, mirror, sum);
    }
    store_whole(a + i, sum);
}

/* From row i to `end` of a column, off the diagonal. */
INLINE long update_wides(const task *t, global stored *a, long i, long end, factors column) {
    if (t->av.row_stride != 1 || t->xv.row_stride != 1 || (t->mirrored && t->yv.row_stride != 1))
        return i;
    wide own = spread(column.own), mirror = spread(column.mirror);
    UNROLL
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        NO_UNROLL
        for (; mirrored == t->mirrored && i + TURN * LANES <= end; i += TURN * LANES) {
            UNROLL
            for (int w = 0; w < TURN; w++)
                update_wide(t, mirrored, a, i + w * LANES, own, mirror);
        }
    }
    NO_UNROLL
    for (; i + LANES <= end; i += LANES)
        update_wide(t, t->mirrored, a, i, own, mirror);
    return i;
}

INLINE void update_tile(const task *t, tiling tile, long top, long left) {
    NO_UNROLL
    for (long j = left; j < min(left + tile.cols, t->av.cols); j++) {
        global stored *a = t->a + col_start(t->av, j);
        factors column = of_column(t, j);
        long first = max(top, j - t->av.above),
             end = min(min(top + tile.rows, t->av.rows), j + t->av.below + 1);
        bool hermitian = IS_COMPLEX && t->av.hermitian;
        long from = first + (hermitian && first == j);
        long to = update_wides(t, a, from, end - (hermitian && end == j + 1), column);
        NO_UNROLL
        for (long i = from > first ? first : to; i < end; i = max(i + 1, to)) {
            long at = i * t->av.row_stride;
            store(a, at, updated(t, load(a, at), of_row(t, i), column, i == j));
        }
    }
}
#else
#define COLS 4 /* as in update.c, and so is TALL */
#define TALL (sizeof(scalar) > 8 ? 2 : 4)

/* All loads come first: a store might alias them. */
INLINE void update_tile(const task *t, tiling tile, long top, long left) {
    int step = 1 << tile.down_log2;
    top += get_local_id(0) & (step - 1);
    int height = min(t->av.rows - top, (long)tile.rows), width = min(t->av.cols - left, (long)COLS);
    /* The least and the most that a stored element's row exceeds its column, within the tile. */
    int least = clamp(left - top - t->av.above, -(long)COLS, (long)tile.rows);
    int most = clamp(left - top + t->av.below, -(long)COLS, (long)tile.rows);
    if (least >= height || most <= -width || height <= 0)
        return;
    long apart = step * t->av.row_stride;
    scalar entries[COLS][TALL];
    global stored *lines[COLS];
    factors rows[TALL], columns[COLS];
#define IS_STORED(i, j) ((i) < height && (j) < width && (i) - (j) >= least && (i) - (j) <= most)
    UNROLL
    for (int j = 0; j < COLS; j++) {
        lines[j] = t->a + col_start(t->av, left + j) + top * t->av.row_stride;
        UNROLL
        for (int d = 0; d < TALL; d++)
            entries[j][d] = IS_STORED(d * step, j) ? load(lines[j], d * apart) : ZERO;
    }
    UNROLL
    for (int d = 0; d < TALL; d++)
        rows[d] = of_row(t, top + min(d * step, height - 1));
    UNROLL
    for (int j = 0; j < COLS; j++)
        columns[j] = of_column(t, left + min(j, width - 1));
    UNROLL
    for (int j = 0; j < COLS; j++) {
        UNROLL
        for (int d = 0; d < TALL; d++)
            if (IS_STORED(d * step, j))
                store(lines[j], d * apart,
                      updated(t, entries[j][d], rows[d], columns[j], top + d * step == left + j));
    }
}
#endif

INLINE task task_of(const task *first, long member) {
    task t = *first;
    t.x += t.xv.offset + member * t.xv.batch_stride;
    t.y += t.yv.offset + member * t.yv.batch_stride;
    t.a += t.av.offset + member * t.av.batch_stride;
    return t;
}

#if GROUP == 1
INLINE void update_share(const task *all, tiling tile) {
    ulong index = get_global_id(0), strips = index / tile.down;
    long top = (index - strips * tile.down) * tile.rows;
    long first = strips / tile.across, strip = strips - first * tile.across;
    strip = in_turns(strip, tile.across);
    first *= tile.members;
    NO_UNROLL
    for (long member = first; member < min(first + tile.members, tile.batch); member++) {
        task t = task_of(all, member);
        update_tile(&t, tile, top, strip * tile.cols);
    }
}
#else
/* A strip's first stored row, or a rounder one above it. */
INLINE long top_of(const task *t, long strip) {
    return max(strip * COLS - t->av.above, 0L) & -32;
}

INLINE void update_share(const task *all, tiling tile) {
    ulong index = get_global_id(0) >> tile.down_log2, strips = index / tile.down;
    long top = (index - strips * tile.down) * tile.rows;
    long count = tile.folds ? (tile.across + 1) / 2 : tile.across;
    long member = tile.batch == 1 ? strips >= count : strips / count,
         strip = strips - member * count;
    if (tile.folds) {
        long length = min(all->av.rows, (strip + 1) * COLS + all->av.below) - top_of(all, strip);
        length = (length + tile.rows - 1) & -tile.rows;
        if (top >= length) {
            member = 2 * strip + 1 == tile.across ? tile.batch : member;
            strip = tile.across - 1 - strip;
            top -= length;
        }
        top += top_of(all, strip);
    }
    task t = task_of(all, member);
    if (member < tile.batch)
        update_tile(&t, tile, top, strip * COLS);
}
#endif

kernel GROUP_OF(GROUP) void update(int mirrored, tiling tile, scalar alpha, global const stored *x,
                                   view xv, global const stored *y, view yv, global stored *a,
                                   view av) {
    OPEN_KERNEL();
    if (OPERATION >= 0 && OPERATION & PLAIN) { /* these constants save half of the registers */
        av.row_stride = 1;
        tile.down_log2 = 31 - clz(min(GROUP, 64));
    }
    task all = {OPERATION < 0 ? mirrored : OPERATION & MIRRORED, alpha, x, y, a, xv, yv, av};
    update_share(&all, tile);
}
