/* Sums over a band on a CPU, for gemv, symv and trsv, follow a bundle of lines of memory at once,
 * and mask what lies outside the band. At the matrix's edges, and where elements are not adjacent,
 * they take the lines' ragged ends one by one. Their `sums` are indexed by row. */

#define LINES 8
#define LEAD (512 / sizeof(stored)) /* how far ahead a line is asked for */
#define BLOCK_BYTES 16384           /* of sums: as in gemv_plan.c */

typedef struct {
    long first, end;
} range;

INLINE range overlap(range a, long first, long end) {
    return (range){max(a.first, first), min(a.end, end)};
}

INLINE bool is_full(view a) {
    return a.below + a.above + 2 == a.rows + a.cols;
}

/* Up to LINES lines that are read together: first, first + apart and so on. */
typedef struct {
    long first, apart;
    int count;
} bundle;

/* The last line stands for those that a short bundle lacks. */
INLINE long line_of(bundle b, int l) {
    return b.first + min(l, b.count - 1) * b.apart;
}

/* The next bundle of `lines`; one with no lines after the last. Those of a full matrix lie far
 * apart, so that each continues where the last bundle's ended, and the prefetcher keeps up. */
INLINE bundle next_bundle(view a, range lines, long done, int most) {
    long apart = is_full(a) ? (lines.end - lines.first) / most : 0;
    if (done < apart)
        return (bundle){lines.first + done, apart, most};
    long first = lines.first + done * most;
    return (bundle){first, 1, (int)clamp(lines.end - first, 0L, (long)most)};
}

/* What a bundle's lines have in common, within `limits`. Line l holds l - before to
 * l + after. */
INLINE range common_part(range limits, bundle b, long before, long after) {
    range common = overlap(limits, line_of(b, LINES - 1) - before, b.first + after + 1);
    return common.end <= common.first ? (range){limits.end, limits.end} : common;
}

/* Where the ragged lines of a bundle can be read by whole wides, which then stay between the first
 * and the last stored element: the places that any of them holds. Else none. `a` has the lines as
 * its columns. */
INLINE range masked_part(view a, range limits, bundle b) {
    range any = overlap(limits, b.first - a.above, b.first + b.count + a.below);
    bool inside =
        any.end + LANES <= min(a.rows, a.cols + a.below) && b.first + b.count <= a.rows + a.above;
    bool regular = b.apart == 1 && a.row_stride == 1 && a.col_stride >= 0;
    return inside && regular ? any : (range){0, 0};
}

/* The places of `count` lanes, from 0. The rest lie nowhere. */
INLINE wide first_lanes(long count) {
    lanes numbers;
    UNROLL
    for (int i = 0; i < LANES; i++)
        numbers.each[i] = (scalar)(real)i;
    return numbers.all < (real)count ? numbers.all : (wide)(real)-INFINITY;
}

INLINE wide masked(wide x, wide places, real first, real last) {
    return places >= first && places <= last ? x : WIDE_ZERO;
}

/* sum + a x, in the lanes whose places lie from `first` to `last`. The rest may hold anything. */
INLINE parted add_masked(parted sum, wide a, parted x, wide places, real first, real last) {
    x = (parted){masked(x.re, places, first, last), masked(x.im, places, first, last)};
    return add_parted(sum, masked(a, places, first, last), x);
}

/* Asks for wide w of a run, unless an earlier one shares its cache line. */
INLINE void foresee_wide(global const stored *run, int w) {
    if (w * LANES * sizeof(stored) % 64 == 0)
        FORESEE(run + w * LANES);
}

/* Complex arithmetic fills so much of the processor's window that too few loads would run ahead. */
INLINE wide load_leading(global const stored *run, int w) {
    if (IS_COMPLEX)
        foresee_wide(run + LEAD, w);
    return load_whole(run + w * LANES);
}
