/* GEMM in plain OpenCL C. While a group multiplies one step of k from local memory, it holds the
 * next in registers, on its way from global memory. */

#define A_SHARE (TILE_M * TILE_K / GROUP)
#define B_SHARE (TILE_N * TILE_K / GROUP)

/* A work-item's share of the copies from one operand: elements (outer, k) + i step, where
 * neighbouring work-items take elements that are adjacent in global memory. */
typedef struct {
    int outer, k;
    int outer_step, k_step;
    global const stored *from;
    long from_step;
} share;

INLINE share share_of(const operand *x, global const stored *data, int extent) {
    int item = get_local_id(0);
    share s = {item % extent, item / extent, 0, GROUP / extent};
    if (abs(x->k_stride) < abs(x->outer_stride))
        s = (share){item / TILE_K, item % TILE_K, GROUP / TILE_K, 0};
    s.from = data + s.outer * x->outer_stride + s.k * x->k_stride;
    s.from_step = s.outer_step * x->outer_stride + s.k_step * x->k_stride;
    return s;
}

/* Loads the next step's share. What lies past `outers` or `ks` becomes zero. */
INLINE void fetch(scalar *held, int count, share *s, const operand *x, int outers, int ks) {
    UNROLL
    for (int i = 0; i < count; i++) {
        bool inside = s->outer + i * s->outer_step < outers && s->k + i * s->k_step < ks;
        held[i] = inside ? load(s->from, i * s->from_step) : ZERO;
    }
    s->from += TILE_K * x->k_stride;
}

INLINE void deposit(local scalar *to, int pitch, const scalar *held, int count, const share *s,
                    const operand *x) {
    to += s->outer + s->k * pitch;
    UNROLL
    for (int i = 0; i < count; i++)
        to[i * (s->outer_step + s->k_step * pitch)] = conjugate_if(x->conjugate, held[i]);
}

kernel GROUP_OF(GROUP) void gemm(GEMM_ARGUMENTS) {
    OPEN_KERNEL();
    local scalar a_tiles[STAGES][TILE_K * A_PITCH] __attribute__((aligned(16)));
    local scalar b_tiles[STAGES][TILE_K * B_PITCH] __attribute__((aligned(16)));
    tile t = MEMBER_TILE(p.first_member + get_group_id(2));
    if (!narrow_tile(&p, &t, get_group_id(0), get_group_id(1), (int3)(TILE_M, TILE_N, TILE_K)))
        t.length = 0;

    share a_share = share_of(&p.a, t.a, TILE_M);
    share b_share = share_of(&p.b, t.b, TILE_N);
    scalar a_held[A_SHARE];
    scalar b_held[B_SHARE];
    fetch(a_held, A_SHARE, &a_share, &p.a, t.rows, min(t.length, (long)TILE_K));
    fetch(b_held, B_SHARE, &b_share, &p.b, t.cols, min(t.length, (long)TILE_K));
    accumulator sum;
    clear(&sum);
    int stage = 0;
    for (long left = t.length; left > 0; left -= TILE_K) {
        deposit(a_tiles[stage], A_PITCH, a_held, A_SHARE, &a_share, &p.a);
        deposit(b_tiles[stage], B_PITCH, b_held, B_SHARE, &b_share, &p.b);
        barrier(CLK_LOCAL_MEM_FENCE);
        int next = min(left - TILE_K, (long)TILE_K);
        fetch(a_held, A_SHARE, &a_share, &p.a, t.rows, next);
        fetch(b_held, B_SHARE, &b_share, &p.b, t.cols, next);
        UNROLL
        for (int k = 0; k < TILE_K; k++) {
            fragments f;
            read_fragments(&f, a_tiles[stage], b_tiles[stage], k);
            multiply_fragments(&sum, &f, false, false);
        }
#if STAGES == 1
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
        stage = (stage + 1) % STAGES;
    }
    UNROLL
    for (int j = 0; j < ITEM_N; j++) {
        UNROLL
        for (int i = 0; i < ITEM_M; i++)
            finish(&p, &t, item_row(i), item_col(j), sum.at[j][i]);
    }
}
