/* GEMM on Hopper's warpgroup products: of narrow types, or of floats that the host has cut into
 * three planes of bfloats. A group stays on its compute unit and takes tile after tile: one warp
 * feeds a ring of stages by tensor copies, and each warpgroup multiplies 64 of the tile's columns,
 * so the next tile is loading while this one is stored. */

#define CONSUMER_WARPS (TILE_N / 16)
#define PLANES (A_TYPE == 's' ? 3 : 1)

/* Nine warps have 168 registers each, too few for the larger tiles. There the feeder comes with a
 * whole warpgroup, which can hand over its own. */
#define SHARES_REGISTERS (TILE_N == 128 && TILE_M >= 128)
#define GROUP (32 * CONSUMER_WARPS + (SHARES_REGISTERS ? 128 : 32))

/* An operand that lies along k comes in one box, and any other in boxes of 64. */
#define BYTES_HELD(along_k, extent)                                                                \
    (((along_k) ? (extent) : ((extent) + 63) / 64 * 64) * TILE_K * CELL_BYTES)
#define A_HELD BYTES_HELD(A_ALONG_K, TILE_M)
#define PLANE_BYTES (A_HELD + BYTES_HELD(B_ALONG_K, TILE_N))
#define STAGE_BYTES (PLANES * PLANE_BYTES)

/* The feeder leaves it with a tile's first stage, which spares the others its divisions. One
 * without rows ends the work. */
typedef struct {
    tile tile __attribute__((aligned(128)));
    uint number, part; /* the first counts on through the batch */
} order;

typedef struct {
    uchar stages[STAGES][STAGE_BYTES];
    uint strips[CONSUMER_WARPS][STRIP_WORDS];
    order orders[STAGES];
    ulong full[STAGES], empty[STAGES];
} shared;

/* A place in the ring, and the parity of the round. */
typedef struct {
    uint stage, parity;
} ring;

INLINE ring next_in(ring r) {
    return r.stage == STAGES - 1 ? (ring){0, r.parity ^ 1} : (ring){r.stage + 1, r.parity};
}

/* As in tensor_maps.h. */
#define MAP_BYTES 128
typedef struct {
    uchar bytes[4 * MAP_BYTES] __attribute__((aligned(64)));
} tensor_maps;

#ifdef GATED
#define MAPS_NUMBER (GEMM_ARGUMENT_COUNT + 1)
#else
#define MAPS_NUMBER GEMM_ARGUMENT_COUNT
#endif

INLINE ulong map_at(bool of_b, bool of_last) {
    ulong maps;
    FIND_ARGUMENT(maps, gemm, MAPS_NUMBER);
    return maps + (2 * of_b + of_last) * MAP_BYTES;
}

INLINE int bytes_copied(bool along_k, int in_tile) {
    return along_k ? in_tile * TILE_K * CELL_BYTES : (in_tile + 63) / 64 * BOX_BYTES;
}

/* No box is copied that would miss the operand. */
INLINE void copy_boxes(uint to, bool of_b, ulong from, int in_tile, int2 at, uint barrier) {
    int extent = of_b ? TILE_N : TILE_M;
    if (of_b ? B_ALONG_K : A_ALONG_K) {
        copy_box(to, map_at(of_b, in_tile < extent), from, at.yx, barrier);
        return;
    }
    UNROLL
    for (int box = 0; box < (extent + 63) / 64; box++)
        if (box == 0 || 64 * box < in_tile)
            copy_box(to + box * BOX_BYTES, map_at(of_b, false), from, at + (int2)(64 * box, 0),
                     barrier);
}

INLINE void await_empty(local shared *memory, ring r) {
    barrier_wait(local_address(&memory->empty[r.stage]), r.parity ^ 1);
}

/* An order without a product takes a stage to itself. */
INLINE ring pass_on(const order *o, local shared *memory, ring r) {
    await_empty(memory, r);
    memory->orders[r.stage] = *o;
    barrier_arrive(local_address(&memory->full[r.stage]));
    return next_in(r);
}

/* `a` and `b` are at the member's first elements. */
INLINE ring feed(const product *p, const order *o, ulong a, ulong b, local shared *memory, ring r) {
    const tile *t = &o->tile;
    int bytes = bytes_copied(A_ALONG_K, t->rows) + bytes_copied(B_ALONG_K, t->cols);
    int first = t->first_k, end = first + t->length;
    NO_UNROLL
    for (int k = first; k < end; k += TILE_K, r = next_in(r)) {
        uint full = local_address(&memory->full[r.stage]);
        uint to = local_address(memory->stages[r.stage]);
        await_empty(memory, r);
        UNROLL
        for (int plane = 0; plane < PLANES; plane++, to += PLANE_BYTES) {
            copy_boxes(to, false, a + plane * p->a.batch_stride, t->rows, (int2)(t->row, k), full);
            copy_boxes(to + A_HELD, true, b + plane * p->b.batch_stride, t->cols, (int2)(t->col, k),
                       full);
        }
        if (k == first)
            memory->orders[r.stage] = *o;
        barrier_expect(full, PLANES * bytes);
    }
    return r;
}

INLINE void feed_tiles(GEMM_ARGUMENTS, local shared *memory) {
    ring r = {0, 0};
    uint tiles = p.tiles, parts = p.parts;
    NO_UNROLL
    for (uint task = get_group_id(0); task < tiles * parts * p.members; task += get_num_groups(0)) {
        uint round = task < tiles ? 0 : task / tiles, index = task - round * tiles;
        uint member = round < parts ? 0 : round / parts;
        order o = {MEMBER_TILE(member), member * tiles + index, round - member * parts};
        ulong whole_a = (size_t)o.tile.a, whole_b = (size_t)o.tile.b;
        if (narrow_tile(&p, &o.tile, index, o.part, (int3)(TILE_M, TILE_N, TILE_K)))
            r = o.tile.length ? feed(&p, &o, whole_a, whole_b, memory, r) : pass_on(&o, memory, r);
    }
    order last = {{.rows = 0}};
    pass_on(&last, memory, r);
}

INLINE void release_stage(local shared *memory, int stage) {
    if (stage >= 0 && get_local_id(0) % 32 == 0)
        barrier_arrive(local_address(&memory->empty[stage]));
}

INLINE ring consume(const product *p, const order *o, const relay *parts, local shared *memory,
                    int warp, ring r) {
    total sum[SUMS], step[SUMS];
    UNROLL
    for (int i = 0; i < SUMS; i++)
        sum[i] = step[i] = 0;
    int previous = -1, length = from_lane(o->tile.length, 0);
    NO_UNROLL
    for (int left = length; left > 0; left -= TILE_K, r = next_in(r)) {
        uint stage = local_address(memory->stages[r.stage]);
        ulong a = box_descriptor(stage);
        ulong b = box_descriptor(stage + A_HELD + warp / 4 * BOX_BYTES);
        barrier_wait(local_address(&memory->full[r.stage]), r.parity);
#if PLANES == 1
        warpgroup_multiply(sum, b, a);
        release_stage(memory, previous);
        previous = r.stage;
#else
        /* Tensor cores truncate as they add, so the running sum is kept outside them. */
        warpgroup_multiply_planes(step, b, a, PLANE_BYTES);
        release_stage(memory, r.stage);
        UNROLL
        for (int i = 0; i < SUMS; i++)
            sum[i] += step[i];
#endif
    }
    if (length == 0) {
        previous = r.stage;
        r = next_in(r);
    }
    lane_terms more = lane_terms_of(p, &o->tile, 16 * warp);
#if PLANES == 1
    warpgroup_wait(sum);
#endif
    release_stage(memory, previous);
    if (16 * warp < o->tile.cols &&
        (!parts->arrivals || add_parts(parts, o->number * CONSUMER_WARPS + warp, o->part, sum)))
        store_sums(p, &o->tile, memory->strips[warp], 16 * warp, sum, &more);
    return r;
}

INLINE void consume_tiles(product p, relay parts, local shared *memory, int warp) {
    p.parts = parts.arrivals ? 1 : p.parts;
    NO_UNROLL
    for (ring r = {0, 0};;) {
        barrier_wait(local_address(&memory->full[r.stage]), r.parity);
        order o = memory->orders[r.stage];
        if (from_lane(o.tile.rows, 0) == 0)
            return;
        r = consume(&p, &o, &parts, memory, warp, r);
    }
}

/* `arrivals` is null, unless the parts of k are to be relayed. */
kernel GROUP_OF(GROUP) void gemm(GEMM_ARGUMENTS, const tensor_maps maps, global uint *arrivals) {
    OPEN_KERNEL();
    local shared memory __attribute__((aligned(1024)));
    int warp = from_lane(get_local_id(0) / 32, 0); /* so the compiler knows that all lanes agree */
    bool feeds = get_local_id(0) == 32 * CONSUMER_WARPS;
    if (feeds) {
        prefetch_tensor_map(map_at(false, false));
        prefetch_tensor_map(map_at(true, false));
    }
    if (get_local_id(0) < STAGES) {
        barrier_init(local_address(&memory.full[get_local_id(0)]), 1);
        barrier_init(local_address(&memory.empty[get_local_id(0)]), CONSUMER_WARPS);
        publish_barriers();
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (warp >= CONSUMER_WARPS) {
        if (SHARES_REGISTERS)
            KEEP_REGISTERS("dec", 56);
        if (feeds)
            feed_tiles(PASSED_ARGUMENTS, &memory);
    } else {
        if (SHARES_REGISTERS)
            KEEP_REGISTERS("inc", 224);
        consume_tiles(p, (relay){(global uint4 *)sums, arrivals, p.parts}, &memory, warp);
    }
}
