/* GEMM on NVIDIA GPUs: a pipeline of STAGES steps of k, filled by asynchronous copies. The product
 * itself comes from gemm_fma.cl or gemm_mma.cl.
 *
 * For each operand, K_ADJACENT says which direction has stride 1, and COPY how many elements one
 * copy moves: 16 bytes where alignment and layout allow, else one. */

#define A_LINES (KEEPS_LAYOUT && A_K_ADJACENT ? TILE_M : TILE_K)
#define B_LINES (KEEPS_LAYOUT && B_K_ADJACENT ? TILE_N : TILE_K)
#define STAGE_SIZE (A_LINES * A_PITCH + B_LINES * B_PITCH)
#define SUMS_PITCH (TILE_M + 4)
#define STEPS (TILE_K / STEP_K)

/* One operand's tile as lines that are contiguous in global memory. All of this is constant. */
typedef struct {
    bool k_adjacent;
    int length, lines;
    int copy;                  /* elements */
    int lanes;                 /* work-items that share a line */
    int along_step, line_step; /* in local memory */
} tile_shape;

INLINE tile_shape shape_of(bool k_adjacent, int extent, int copy, int pitch) {
    bool transposes = k_adjacent && !KEEPS_LAYOUT;
    int length = k_adjacent ? TILE_K : extent;
    int lanes = min(length / copy, transposes ? 8 : 32);
    return (tile_shape){k_adjacent,
                        length,
                        k_adjacent ? extent : TILE_K,
                        copy,
                        lanes,
                        transposes ? pitch : 1,
                        transposes ? 1 : pitch};
}

/* A work-item's first copy of the next step. */
typedef struct {
    global const stored *from;
    long line_stride;
    uint to; /* in stage 0 */
    int along, line;
} cursor;

INLINE cursor cursor_of(tile_shape s, const operand *x, global const stored *from,
                        local stored *to) {
    uint item = get_local_id(0);
    cursor c = {.along = item % s.lanes * s.copy, .line = item / s.lanes};
    c.line_stride = s.k_adjacent ? x->outer_stride : x->k_stride;
    c.from = from + c.along + c.line * c.line_stride;
    c.to = local_address(to + c.along * s.along_step + c.line * s.line_step);
    return c;
}

/* Starts one step's copies. Unless it is `whole`, what lies past `outers` or `ks` becomes zero. */
INLINE void copy_step(tile_shape s, cursor *c, uint stage, bool whole, int outers, int ks) {
    int size = s.copy * sizeof(stored);
    int along_left = (s.k_adjacent ? ks : outers) - c->along;
    int lines_left = (s.k_adjacent ? outers : ks) - c->line;
    UNROLL
    for (int line = 0; line < s.lines; line += GROUP / s.lanes) {
        if (s.lines < GROUP / s.lanes && c->line >= s.lines)
            break;
        UNROLL
        for (int along = 0; along < s.length; along += s.lanes * s.copy) {
            int valid = line < lines_left ? clamp(along_left - along, 0, s.copy) : 0;
            copy_async(c->to + stage + (along * s.along_step + line * s.line_step) * sizeof(stored),
                       c->from + line * c->line_stride + along, size,
                       whole ? size : valid * sizeof(stored));
        }
    }
    c->from += s.k_adjacent ? TILE_K : TILE_K * c->line_stride;
}

#define A_SHAPE shape_of(A_K_ADJACENT, TILE_M, A_COPY, A_PITCH)
#define B_SHAPE shape_of(B_K_ADJACENT, TILE_N, B_COPY, B_PITCH)

/* Starts the copies of the step that has `left` of k from its start on, if any. */
INLINE void fill_stage(const tile *t, cursor *a, cursor *b, int stage, int left) {
    uint at = stage * sizeof(stored);
    if (left >= TILE_K && t->rows == TILE_M && t->cols == TILE_N) {
        copy_step(A_SHAPE, a, at, true, TILE_M, TILE_K);
        copy_step(B_SHAPE, b, at, true, TILE_N, TILE_K);
    } else if (left > 0) {
        copy_step(A_SHAPE, a, at, false, t->rows, left);
        copy_step(B_SHAPE, b, at, false, t->cols, left);
    }
    commit_copies();
}

INLINE void multiply_tile(accumulator *sum, const product *p, const tile *t, local stored *a_tile) {
    local stored *b_tile = a_tile + A_LINES * A_PITCH;
    cursor a = cursor_of(A_SHAPE, &p->a, t->a, a_tile);
    cursor b = cursor_of(B_SHAPE, &p->b, t->b, b_tile);
    int left = t->length;
    NO_UNROLL
    for (int stage = 0; stage < STAGES - 1; stage++)
        fill_stage(t, &a, &b, stage * STAGE_SIZE, left - stage * TILE_K);
    WAIT_FOR_COPIES(STAGES - 2);
    barrier(CLK_LOCAL_MEM_FENCE);

    /* Fragments are read one step ahead, across the barrier too. */
    fragments f[2];
    read_fragments(&f[0], a_tile, b_tile, 0);
    int reading = 0;
    int vacant = (STAGES - 1) * STAGE_SIZE;
    NO_UNROLL
    for (; left > 0; left -= TILE_K) {
        fill_stage(t, &a, &b, vacant, left - (STAGES - 1) * TILE_K);
        UNROLL
        for (int step = 0; step < STEPS; step++) {
            if (step == STEPS - 1) {
                WAIT_FOR_COPIES(STAGES - 2);
                barrier(CLK_LOCAL_MEM_FENCE);
                vacant = reading;
                reading = reading == (STAGES - 1) * STAGE_SIZE ? 0 : reading + STAGE_SIZE;
            }
            read_fragments(&f[(step + 1) % 2], a_tile + reading, b_tile + reading,
                           (step + 1) % STEPS * STEP_K);
            multiply_fragments(sum, &f[step % 2], A_CONJUGATE, B_CONJUGATE);
        }
    }
}

kernel GROUP_OF(GROUP) void gemm(GEMM_ARGUMENTS) {
    local union {
        stored stages[STAGES * STAGE_SIZE];
        scalar sums[SUMS_PITCH * TILE_N];
    } memory __attribute__((aligned(128)));
    tile t = MEMBER_TILE(p.first_member + get_group_id(2));
    if (!narrow_tile(&p, &t, get_group_id(0), get_group_id(1), (int3)(TILE_M, TILE_N, TILE_K)))
        return;
    accumulator sum;
    clear(&sum);
    multiply_tile(&sum, &p, &t, memory.stages);

    barrier(CLK_LOCAL_MEM_FENCE);
    write_sums(memory.sums, SUMS_PITCH, &sum);
    barrier(CLK_LOCAL_MEM_FENCE);
    int lanes = min(GROUP, TILE_M);
    int step = GROUP / lanes;
    int j = (uint)get_local_id(0) / lanes;
    NO_UNROLL
    for (int i = (uint)get_local_id(0) % lanes; i < TILE_M; i += lanes)
        drain(&p, &t, memory.sums + i + j * SUMS_PITCH, step * SUMS_PITCH, i, j, step,
              TILE_N / step);
}
