/* GEMM on a CPU. Each work-item takes tiles of C until none is left. For DEPTH steps of k it packs
 * the tile's part of B, unless few rows use that, then ROWS rows of A at a time, which stay in the
 * second-level cache, and multiplies them in blocks of STRIP by COLS sums that fill the vector
 * registers. Floats hold one such pass over int8 exactly, and passes are added as integers.
 * Where few columns use A, passes are shallow instead, and read it in place, a strip at a time: the
 * processor can follow that few streams through memory while it multiplies. */

#define AHEAD 256           /* bytes of such a stream that are asked for early */
#define UNROLLS (COLS <= 6) /* a wider block would spill */

/* As in cpu.c. Places in a work-item's memory count bytes. */
typedef struct {
    long tile_m, tile_n, grain, depth, leaves_a, leaves_b;
    long b_at, sums_at, worker_bytes, workers;
    source a, b;
} schedule;

/* Only a plain C of the sums' own type can hold them between passes. */
#define ALWAYS_KEEPS (FUSED || IS_INTEGER || C_TYPE != PRECISION)

/* A work-item's own memory. */
typedef struct {
    global strip *a;
    global scalar *b;
    global strip *sums; /* the whole tile's, or null where they go straight to C */
    global strip *edge;
} scratch;

/* B's factors are packed, or else lie in place, where columns past the last stand for it. */
INLINE void multiply_block(strip sums[COLS], global const strip *a, lines b, bool in_place,
                           long2 range) {
    long offsets[COLS];
    UNROLL
    for (int j = 0; j < COLS; j++) {
        sums[j] = ZERO_STRIP;
        offsets[j] = in_place ? min(j, b.rows - 1) * b.row_stride : j * sizeof(scalar);
    }
    long step = in_place ? b.k_stride : COLS * sizeof(scalar);
    global const char *factors = b.data + range.x * step;
#if UNROLLS
#pragma unroll 4
#else
    NO_UNROLL
#endif
    for (global const strip *x = a + range.x; x < a + range.y; x++, factors += step) {
        /* With AVX-512, the two panels outgrow the first-level cache. */
        if (!in_place && sizeof(strip) > 64) {
            foresee(&x[6].first);
            foresee(&x[6].second);
            UNROLL
            for (int line = 0; line < COLS * sizeof(scalar); line += 64)
                foresee(factors + 768 + line);
        }
        UNROLL
        for (int j = 0; j < COLS; j++)
            sums[j] =
                add_packed_product(sums[j], (global const scalar *)(factors + offsets[j]), *x);
    }
}

/* With a step that the compiler does not know, every unrolled factor has an offset of its own, and
 * they spill. So the usual step is spelled out. */
INLINE void multiply_in_place(strip sums[COLS], global const strip *a, lines b, long2 range) {
    if (UNROLLS && b.k_stride == sizeof(scalar))
        multiply_block(sums, a, (lines){b.data, b.row_stride, sizeof(scalar), b.rows}, true, range);
    else
        multiply_block(sums, a, b, true, range);
}

/* The same for a last strip whose second vector is spare. */
INLINE void multiply_half(strip sums[COLS], global const strip *a, lines b, long2 range) {
    multiply_in_place(sums, a, b, range);
    UNROLL
    for (int j = 0; j < COLS; j++)
        sums[j].second = 0;
}

/* A whole strip of A in place, by the first `cols` of B's packed factors. */
INLINE void multiply_stream(strip sums[COLS], global const char *a, long k_stride,
                            global const scalar *b, int cols, int depth) {
    UNROLL
    for (int j = 0; j < COLS; j++)
        sums[j] = ZERO_STRIP;
    NO_UNROLL
    for (int k = 0; k < depth; k++, a += k_stride, b += COLS) {
        foresee_strip(a + AHEAD);
        strip x = load_strip_as(A_TYPE, a);
        UNROLL
        for (int j = 0; j < COLS; j++)
            if (j < cols)
                sums[j] = add_packed_product(sums[j], b + j, x);
    }
}

/* The cache lines of C that end with these elements. */
INLINE void foresee_block(global const char *last, long col_stride) {
    NO_UNROLL
    for (int j = 0; j < COLS; j++, last += col_stride) {
        UNROLL
        for (int back = 0; back < STRIP * C_BYTES; back += 64)
            foresee(last - back);
    }
}

/* A strip of totals has the bits of integers where they are. */
INLINE strip add_to_totals(bool are_none, strip totals, strip sums) {
#if IS_INTEGER
#define ADDED(part)                                                                                \
    VECTOR(as_float)(VECTOR(convert_int)(sums.part) + (are_none ? 0 : VECTOR(as_int)(totals.part)))
    return (strip){ADDED(first), ADDED(second)};
#else
    return are_none ? sums : strip_sum(totals, sums);
#endif
}

INLINE void finish_lanes(const product *p, const tile *t, int row, int col, strip totals) {
    open_strip open = {totals};
    NO_UNROLL
    for (int lane = 0; lane < min(t->rows - row, STRIP); lane++) {
        scalar x = LANE(open.parts, lane);
#if IS_INTEGER
        finish(p, t, row + lane, col, as_int(x));
#else
        finish(p, t, row + lane, col, x);
#endif
    }
}

/* The epilogue for STRIP rows that are adjacent, in C and in its old values. */
INLINE void update_strip(const product *p, const tile *t, int row, int col, strip sum, strip scale,
                         strip bias) {
    strip x, old = is_zero(t->beta) ? ZERO_STRIP : load_strip_as(C_TYPE, OLD_AT(p, t, row, col));
#if C_TYPE != 'i'
    EPILOGUE(x.first, p, t, sum.first, -sum.second, old.first, -old.second, scale.first,
             bias.first);
    EPILOGUE(x.second, p, t, sum.second, sum.first, old.second, old.first, scale.second,
             bias.second);
#endif
    store_strip_as(C_TYPE, C_AT(p, t, row, col), x);
}

INLINE void update_strips(const product *p, const tile *t, int row, int col,
                          const strip sums[COLS]) {
    UNROLL
    for (int j = 0; j < COLS; j++)
        update_strip(p, t, row, col + j, sums[j], ZERO_STRIP, ZERO_STRIP);
}

/* Rows [range.x, range.y) of a strip, by way of a whole one in scratch memory. */
INLINE void update_part(const product *p, const tile *t, const scratch *s, int row, int2 range,
                        int col, strip sum) {
    tile staged = {.alpha = t->alpha, .beta = t->beta, .c = (global char *)s->edge};
    global char *c = C_AT(p, t, row + range.x, col), *held = staged.c + range.x * C_BYTES;
    int bytes = (range.y - range.x) * C_BYTES;
    if (!is_zero(t->beta)) {
        *s->edge = ZERO_STRIP;
        COPY_SHORT(held, global, c, bytes);
    }
    update_strip(p, &staged, 0, 0, sum, ZERO_STRIP, ZERO_STRIP);
    COPY_SHORT(c, global, held, bytes);
}

/* Adds a block's sums to C, whose rows are adjacent. */
INLINE void update_block(const product *p, const tile *t, const scratch *s, int row, int col,
                         const strip sums[COLS]) {
    long depth = t->row + row - t->col - col; /* below the diagonal */
    bool off_diagonal = !p->triangle || depth >= COLS || depth <= -STRIP;
    int rows = min(t->rows - row, STRIP), cols = min(t->cols - col, COLS);
    if (rows == STRIP && cols == COLS && off_diagonal) {
        /* Spelled out as real, a factor takes half the work and no test. */
        tile real_beta = {.alpha = t->alpha, .beta = real_if(true, t->beta), .c = t->c};
        tile both_real = {.alpha = real_if(true, t->alpha), .beta = real_beta.beta, .c = t->c};
        if (!is_real(t->beta))
            update_strips(p, t, row, col, sums);
        else if (!is_real(t->alpha))
            update_strips(p, &real_beta, row, col, sums);
        else
            update_strips(p, &both_real, row, col, sums);
        return;
    }
    strip spilled[COLS]; /* so that the sums themselves can live in registers */
    UNROLL
    for (int j = 0; j < COLS; j++)
        spilled[j] = sums[j];
    NO_UNROLL
    for (int j = 0; j < cols; j++) {
        int diagonal = clamp(j - depth, -1L, (long)STRIP);
        int2 range = (int2)(p->triangle > 0 ? max(diagonal, 0) : 0,
                            p->triangle < 0 ? min(diagonal + 1, rows) : rows);
        if (IS_COMPLEX && p->hermitian && diagonal >= 0 && diagonal < rows)
            finish_lanes(p, t, row, col + j, spilled[j]);
        else if (range.y - range.x == STRIP)
            update_strip(p, t, row, col + j, spilled[j], ZERO_STRIP, ZERO_STRIP);
        else if (range.x < range.y)
            update_part(p, t, s, row, range, col + j, spilled[j]);
    }
}

INLINE bool meets_triangle(const product *p, const tile *t, int row, int rows, int col, int cols) {
    long depth = t->row + row - t->col - col;
    return p->triangle > 0 ? depth + rows > 0 : !p->triangle || depth < cols;
}

INLINE global strip *kept_sums(const scratch *s, const tile *t, int row, int col) {
    return s->sums + row / STRIP * (t->cols + COLS) + col;
}

/* Rows [top, top + rows) of the tile, for `depth` steps of k from `first`. */
INLINE void multiply_rows(const product *p, const tile *t, const scratch *s, int top, int rows,
                          long first, int depth, bool leaves_a, bool leaves_b) {
    long k = t->first_k + first;
    for (int col = 0; col < t->cols; col += COLS) {
        lines b = {(global const char *)(s->b + col * depth), sizeof(scalar), COLS * sizeof(scalar),
                   COLS};
        if (leaves_b)
            b = (lines){t->b + col * p->b.outer_stride + first * p->b.k_stride, p->b.outer_stride,
                        p->b.k_stride, min(t->cols - col, COLS)};
        for (int row = top; row < top + rows; row += STRIP) {
            long2 range = clip_range((long2)(k, k + depth), p->a.clip, t->row + row, STRIP, 1);
            range = clip_range(range, p->b.clip, t->col + col, COLS, 1) - k;
            if (!meets_triangle(p, t, row, STRIP, col, COLS) || (first && range.x >= range.y))
                continue;
            if (!leaves_a || !first)
                foresee_block(C_AT(p, t, row + STRIP - 1, col) + leaves_a * AHEAD, p->c.col_stride);
            strip sums[COLS];
            global const strip *a = s->a + (row - top) / STRIP * depth;
            global const char *stream = t->a + row * A_BYTES + first * p->a.k_stride;
            if (leaves_a && t->cols - col <= COLS / 2)
                multiply_stream(sums, stream, p->a.k_stride, s->b + col * depth, COLS / 2, depth);
            else if (leaves_a)
                multiply_stream(sums, stream, p->a.k_stride, s->b + col * depth, COLS, depth);
            else if (!IS_COMPLEX && t->rows - row <= LANES)
                multiply_half(sums, a, b, range);
            else if (B_TYPE == PRECISION && leaves_b)
                multiply_in_place(sums, a, b, range);
            else
                multiply_block(sums, a, b, false, range);
            if (!ALWAYS_KEEPS && !s->sums) {
                update_block(p, t, s, row, col, sums);
                continue;
            }
            global strip *kept = kept_sums(s, t, row, col);
            UNROLL
            for (int j = 0; j < COLS; j++)
                kept[j] = add_to_totals(!first, kept[j], sums[j]);
        }
    }
}

/* STRIP rows of the kept sums, in every column. */
INLINE void finish_kept(const product *p, const tile *t, const scratch *s, int row) {
    bool by_strips = C_TYPE != 'i' && !RESIDUES && p->parts == 1 && !p->triangle &&
                     row + STRIP <= t->rows && p->c.row_stride == C_BYTES &&
                     (is_zero(t->beta) || OLD_LAYOUT(p).row_stride == C_BYTES);
    open_strip scale = {ZERO_STRIP}, bias = {ZERO_STRIP};
    NO_UNROLL
    for (int lane = 0; FUSED && by_strips && lane < STRIP; lane++) {
        terms x = terms_of(p, t, true, row + lane);
        SET_LANE(scale.parts, lane, x.scale);
        SET_LANE(bias.parts, lane, x.bias);
    }
    NO_UNROLL
    for (int col = 0; col < t->cols; col++) {
        strip sum = *kept_sums(s, t, row, col);
        if (!ALWAYS_KEEPS || !by_strips) {
            finish_lanes(p, t, row, col, sum);
            continue;
        }
#if IS_INTEGER
        sum.first = VECTOR(convert_float)(VECTOR(as_int)(sum.first));
        sum.second = VECTOR(convert_float)(VECTOR(as_int)(sum.second));
#endif
        terms x = terms_of(p, t, false, col);
        strip ones = {(real)1, (real)!IS_COMPLEX};
        update_strip(p, t, row, col, sum, add_product(ZERO_STRIP, x.scale, scale.whole),
                     add_product(bias.whole, x.bias, ones));
    }
}

OUT_OF_LINE void multiply_tile(const product *restrict p, const schedule *restrict plan, tile t,
                               const scratch *restrict s) {
    global const char *a = t.a - t.row * p->a.outer_stride - t.first_k * p->a.k_stride;
    global const char *b = t.b - t.col * p->b.outer_stride - t.first_k * p->b.k_stride;
    long passes = max((t.length + plan->depth - 1) / plan->depth, 1L);
    long step = (t.length + passes - 1) / passes;
    int height = plan->leaves_a ? STRIP : ROWS;
    for (long pass = 0; pass < passes; pass++) {
        long first = pass * step;
        int depth = clamp(t.length - first, 0L, step);
        if (!plan->leaves_b)
            pack(false, s->b, &plan->b, b, t.col, t.cols, t.first_k + first, depth);
        for (int top = 0; top < t.rows; top += height) {
            int rows = min(t.rows - top, height);
            long2 k = (long2)(0, depth) + t.first_k + first;
            k = clip_range(k, p->a.clip, t.row + top, rows, 1);
            if (!meets_triangle(p, &t, top, rows, 0, t.cols) || (first && k.x >= k.y))
                continue;
            bool leaves_a = plan->leaves_a && rows == STRIP;
            if (!leaves_a)
                pack(true, (global scalar *)s->a, &plan->a, a, t.row + top, rows, t.first_k + first,
                     depth);
            multiply_rows(p, &t, s, top, rows, first, depth, leaves_a, plan->leaves_b);
        }
        if (!s->sums)
            t.beta = from_real(1);
    }
    for (int row = 0; s->sums && row < t.rows; row += STRIP)
        finish_kept(p, &t, s, row);
}

/* `taken` counts the grains of tasks that are given out, and then the work-items that have started.
 * It is null for a lone one. */
kernel GROUP_OF(1) void gemm(GEMM_ARGUMENTS, const schedule plan, global char *memory,
                             global uint *taken) {
    OPEN_KERNEL();
    uint worker = taken ? atomic_inc(taken + 1) : 0;
    if (worker >= plan.workers)
        return;
    global char *mine = memory + worker * plan.worker_bytes;
    scratch s = {(global strip *)mine, (global scalar *)(mine + plan.b_at),
                 plan.sums_at ? (global strip *)(mine + plan.sums_at) : 0,
                 (global strip *)(mine + plan.worker_bytes) - 1};
    long tiles = p.tiles;
    for (long task = 0;; task++) {
        if (taken && task % plan.grain == 0)
            task = atomic_inc(taken) * plan.grain;
        if (task >= tiles * p.parts * p.members)
            return;
        tile t = MEMBER_TILE(task / tiles / p.parts);
        if (narrow_tile(&p, &t, task % tiles, task / tiles % p.parts,
                        (int3)(plan.tile_m, plan.tile_n, 1)))
            multiply_tile(&p, &plan, t, &s);
    }
}
