/* A tile's product by multiply-adds. Each work-item keeps ITEM_M x ITEM_N sums, and reads its
 * operands in runs of 16 bytes from tiles in local memory that are laid out [k][outer]. With
 * KEEPS_LAYOUT, both operands lie along k and stay so, and a run is several steps of one row. */

#define ITEMS_DOWN (TILE_M / ITEM_M)
#define ITEMS_ACROSS (TILE_N / ITEM_N)
#define SLICE_ITEMS (ITEMS_DOWN * ITEMS_ACROSS)
#define GROUP (SLICE_ITEMS * SLICES)

#if IS_INTEGER
#define RUN 4
typedef int4 run;
#elif PRECISION == 's'
#define RUN 4
typedef float4 run;
#elif PRECISION == 'c'
#define RUN 2
typedef float4 run;
#else
#define RUN (IS_COMPLEX ? 1 : 2)
typedef double2 run;
#endif

/* One run of padding spreads a transposing copy over the memory's banks. */
#ifndef KEEPS_LAYOUT
#define KEEPS_LAYOUT 0
#endif
#define A_PITCH ((KEEPS_LAYOUT ? TILE_K : TILE_M) + RUN)
#define B_PITCH ((KEEPS_LAYOUT ? TILE_K : TILE_N) + RUN)
#define STEP_K (KEEPS_LAYOUT ? RUN : 1)
#define SPAN (RUN / STEP_K) /* of adjacent rows or columns, that a work-item takes */
#define SHUFFLE(line, pitch) 0
typedef total cell;

typedef struct {
    total at[ITEM_N][ITEM_M];
} accumulator;

typedef struct {
    total a[ITEM_M * STEP_K], b[ITEM_N * STEP_K];
} fragments;

#define HAS_LARGE_ITEMS (ITEM_M * ITEM_N >= 128)
#ifdef CAPABILITY
#define READS_B_FIRST 0
#else
#define READS_B_FIRST HAS_LARGE_ITEMS
#endif

/* Neighbouring work-items form patches of 8 x 4, which read few distinct addresses. In squares of
 * 2 x 2, both operands' reads pair up, which is a fifth faster for small items on Hopper. Large
 * ones, and the nvidia path's, are faster in lines of 8. */
#if defined(CAPABILITY) || HAS_LARGE_ITEMS
#define PATCH_ROW(item) ((item) % 8)
#define PATCH_COL(item) ((item) / 8 % 4)
#else
#define PATCH_ROW(item) ((item) % 2 + (item) / 4 % 4 * 2)
#define PATCH_COL(item) ((item) / 2 % 2 + (item) / 16 % 2 * 2)
#endif

INLINE int item_row(int i) {
    uint item = get_local_id(0);
    return (PATCH_ROW(item) + item / 32 % (ITEMS_DOWN / 8) * 8 + i / SPAN * ITEMS_DOWN) * SPAN +
           i % SPAN;
}

INLINE int item_col(int j) {
    uint item = get_local_id(0) % SLICE_ITEMS;
    return (PATCH_COL(item) + item / 32 / (ITEMS_DOWN / 8) * 4 + j / SPAN * ITEMS_ACROSS) * SPAN +
           j % SPAN;
}

INLINE void split_run(total *to, run x) {
#if RUN == 4
    to[0] = x.s0;
    to[1] = x.s1;
    to[2] = x.s2;
    to[3] = x.s3;
#elif RUN == 2
    to[0] = x.lo;
    to[1] = x.hi;
#else
    to[0] = x;
#endif
}

INLINE run joined_run(const total *x) {
#if RUN == 4
    return (run)(x[0], x[1], x[2], x[3]);
#elif RUN == 2
    return (run)(x[0], x[1]);
#else
    return x[0];
#endif
}

INLINE void clear(accumulator *sum) {
    UNROLL
    for (int j = 0; j < ITEM_N; j++) {
        UNROLL
        for (int i = 0; i < ITEM_M; i++)
            sum->at[j][i] = 0;
    }
}

INLINE run run_at(local const total *x, int pitch, int outer, int k) {
    return *(local const run *)(KEEPS_LAYOUT ? x + outer * pitch + k : x + k * pitch + outer);
}

/* The order is the faster one on Hopper, for each feed. */
INLINE void read_fragments(fragments *f, local const total *a, local const total *b, int k) {
    UNROLL
    for (int e = 0; e < ITEM_M + ITEM_N; e += SPAN) {
        int i = (e + (READS_B_FIRST ? ITEM_M : 0)) % (ITEM_M + ITEM_N), j = i - ITEM_M;
        if (j < 0)
            split_run(f->a + i * STEP_K, run_at(a, A_PITCH, item_row(i), k));
        else
            split_run(f->b + j * STEP_K, run_at(b, B_PITCH, item_col(j), k));
    }
}

#if IS_INTEGER
#define fused mad24
#elif defined(CAPABILITY) && !IS_DOUBLE
#define fused fma_in_order
#else
INLINE real fused(real a, real b, real c) {
    return a * b + c;
}
#endif

/* The order snakes, so that each multiply-add shares an operand with the one before it: a GPU's
 * register file cannot deliver three new operands a cycle. */
INLINE void multiply_fragments(accumulator *sum, const fragments *f, bool conjugate_a,
                               bool conjugate_b) {
    UNROLL
    for (int e = 0; e < STEP_K * (1 + IS_COMPLEX) * ITEM_M * ITEM_N; e++) {
        int k = e / (ITEM_M * ITEM_N) % STEP_K;
        int i = e / ITEM_N % ITEM_M;
        int j = i % 2 ? ITEM_N - 1 - e % ITEM_N : e % ITEM_N;
        total a = f->a[i * STEP_K + k], b = f->b[j * STEP_K + k], c = sum->at[j][i];
#if IS_COMPLEX
        a = conjugate_if(conjugate_a, a);
        b = conjugate_if(conjugate_b, b);
        if (e < ITEM_M * ITEM_N)
            sum->at[j][i] = (total)(fused(a.x, b.x, c.x), fused(a.x, b.y, c.y));
        else
            sum->at[j][i] = (total)(fused(-a.y, b.y, c.x), fused(a.y, b.x, c.y));
#else
        sum->at[j][i] = fused(a, b, c);
#endif
    }
}

/* Writes or adds the sums of `cols` columns from `first` on to a column-major tile. Wider stores
 * would dictate which registers hold the sums, and cost the product a tenth of its speed in bank
 * conflicts; volatile prevents them. */
INLINE void write_sums(local total *to, int pitch, const accumulator *sum, int first, int cols,
                       bool adds) {
    UNROLL
    for (int e = 0; e < ITEM_M * ITEM_N; e++) {
        total x = sum->at[e / ITEM_M][e % ITEM_M];
        uint col = item_col(e / ITEM_M) - first;
        if (cols < TILE_N && col >= cols)
            continue;
        local total *place = to + item_row(e % ITEM_M) + (int)col * pitch;
        if (adds)
            x += *place;
#if IS_COMPLEX
        ((volatile local real *)place)[0] = x.x;
        ((volatile local real *)place)[1] = x.y;
#else
        *(volatile local total *)place = x;
#endif
    }
}

/* Intel's registers do not hold a whole column's terms of a fused epilogue. */
#if (FUSED || RESIDUES) && defined(SUB_GROUP)
#define AT_ONCE 1
#else
#define AT_ONCE ITEM_M
#endif

/* Straight from the registers. The columns move up in turn, which keeps the sums there without
 * unrolling. Some compilers leave them in memory when they meet the epilogue once for each. */
INLINE void finish_sums(const product *p, const tile *t, accumulator *sum) {
#if CROWDED && !FUSED
    UNROLL
#else
    NO_UNROLL
#endif
    for (int first = 0; first < ITEM_M * ITEM_N; first += AT_ONCE) {
        UNROLL
        for (int i = 0; i < AT_ONCE; i++)
            finish(p, t, item_row(AT_ONCE < ITEM_M ? first % ITEM_M : i), item_col(first / ITEM_M),
                   sum->at[0][i]);
        UNROLL
        for (int e = 0; e < ITEM_M * ITEM_N - AT_ONCE; e++)
            sum->at[e / ITEM_M][e % ITEM_M] =
                sum->at[(e + AT_ONCE) / ITEM_M][(e + AT_ONCE) % ITEM_M];
    }
}
