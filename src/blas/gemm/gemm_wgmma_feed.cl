/* The ring of stages of gemm_wgmma.cl, and the warps that fill it by tensor copies. */

#define CONSUMER_WARPS (TILE_N / 16)
#define PLANES (A_TYPE == 's' ? 3 : 1)

/* Ten warps have 168 registers each, and fourteen 128: too few for the larger tiles. There the
 * two that feed come with a whole warpgroup, which can hand over its own. */
#define SHARES_REGISTERS (TILE_N >= 128 && TILE_M >= 128)
#define GROUP (32 * CONSUMER_WARPS + (SHARES_REGISTERS ? 128 : 64))

/* The first warp sets the ring's barriers, and then meets the others: a number, and work-items. */
#define WITH_CONSUMERS 0, 32 * CONSUMER_WARPS + 32
#define WITH_FEEDER 1, 64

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

/* An operand's share of a tile. */
typedef struct {
    ulong map, from; /* the second is at the member's first element */
    int first, count;
} source;

INLINE source source_of(const tile *t, bool of_b) {
    int count = of_b ? t->cols : t->rows;
    ulong map = map_at(of_b, count < (of_b ? TILE_N : TILE_M) && (of_b ? B_ALONG_K : A_ALONG_K));
    return (source){map, (size_t)(of_b ? t->b : t->a), of_b ? t->col : t->row, count};
}

INLINE ulong long_from_lane(ulong x, int lane) {
    return upsample(from_lane(x >> 32, lane), from_lane(x, lane));
}

INLINE source source_from_lane(source x, int lane) {
    return (source){long_from_lane(x.map, lane), long_from_lane(x.from, lane),
                    from_lane(x.first, lane), from_lane(x.count, lane)};
}

/* No box is copied that would miss the operand. */
INLINE void copy_boxes(uint to, bool of_b, source x, long offset, int k, uint barrier) {
    if (of_b ? B_ALONG_K : A_ALONG_K) {
        copy_box(to, x.map, x.from + offset, (int2)(k, x.first), barrier);
        return;
    }
    UNROLL
    for (int box = 0; box < ((of_b ? TILE_N : TILE_M) + 63) / 64; box++)
        if (box == 0 || 64 * box < x.count)
            copy_box(to + box * BOX_BYTES, x.map, x.from + offset, (int2)(x.first + 64 * box, k),
                     barrier);
}

INLINE void copy_stage(const product *p, source a, source b, int k, local shared *memory,
                       uint stage) {
    uint to = local_address(memory->stages[stage]), full = local_address(&memory->full[stage]);
    UNROLL
    for (int plane = 0; plane < PLANES; plane++, to += PLANE_BYTES) {
        copy_boxes(to, false, a, plane * p->a.batch_stride, k, full);
        copy_boxes(to + A_HELD, true, b, plane * p->b.batch_stride, k, full);
    }
}

INLINE void await_empty(local shared *memory, ring r) {
    barrier_wait(local_address(&memory->empty[r.stage]), r.parity ^ 1);
}

/* Feeds the tile that `lane` holds, but for so many stages' copies that are `started`. Its first
 * stage is empty already, and is taken for the order even where there is no product. */
INLINE ring feed(const product *p, const tile *t, int lane, int started, local shared *memory,
                 ring r) {
    source a = source_from_lane(source_of(t, false), lane),
           b = source_from_lane(source_of(t, true), lane);
    int k = from_lane(t->first_k, lane), end = from_lane(t->first_k + t->length, lane);
    int first_own = k + started * TILE_K;
    int bytes = PLANES * (bytes_copied(A_ALONG_K, a.count) + bytes_copied(B_ALONG_K, b.count));
    if (k == end) {
        if (is_elected())
            barrier_arrive(local_address(&memory->full[r.stage]));
        return next_in(r);
    }
    NO_UNROLL
    for (;;) {
        if (k >= first_own && is_elected())
            copy_stage(p, a, b, k, memory, r.stage);
        if (is_elected())
            barrier_expect(local_address(&memory->full[r.stage]), bytes);
        r = next_in(r);
        k += TILE_K;
        if (k >= end)
            return r;
        await_empty(memory, r);
    }
}

/* A member's first part of k comes last. False where the task misses C. */
INLINE bool make_order(GEMM_ARGUMENTS, uint task, order *o) {
    uint tiles = p.tiles, parts = p.parts;
    uint round = task < tiles ? 0 : task / tiles, index = task - round * tiles;
    uint member = round < parts ? 0 : round / parts;
    tile whole = MEMBER_TILE(member);
    *o = (order){whole, member * tiles + index, (member + 1) * parts - 1 - round};
    bool meets = narrow_tile(&p, &o->tile, index, o->part, (int3)(TILE_M, TILE_N, TILE_K));
    o->tile.a = whole.a;
    o->tile.b = whole.b;
    return meets;
}

INLINE uint task_count(const product *p) {
    return (uint)p->tiles * (uint)p->parts * (uint)p->members;
}

/* A group's first copies need only a part of the order, so a warp of their own starts them sooner.
 */
INLINE void start_copies(GEMM_ARGUMENTS, local shared *memory) {
    order o;
    bool meets = make_order(PASSED_ARGUMENTS, min((uint)get_group_id(0), task_count(&p) - 1), &o);
    source from_a = source_of(&o.tile, false), from_b = source_of(&o.tile, true);
    int length =
        meets && get_group_id(0) < task_count(&p) ? min(o.tile.length, STAGES * TILE_K) : 0;
    MEET("sync", WITH_CONSUMERS);
    NO_UNROLL
    for (int stage = 0; stage * TILE_K < length; stage++)
        if (is_elected())
            copy_stage(&p, from_a, from_b, o.tile.first_k + stage * TILE_K, memory, stage);
}

/* Each lane makes an order, so that 32 take the time of one. */
INLINE void feed_tiles(GEMM_ARGUMENTS, local shared *memory) {
    ring r = {0, 0};
    uint tasks = task_count(&p), groups = get_num_groups(0);
    uint lane = get_local_id(0) % 32, first = get_group_id(0);
    NO_UNROLL
    do {
        order mine;
        uint task = first + lane * groups;
        uint orders = lanes_where(task < tasks && make_order(PASSED_ARGUMENTS, task, &mine));
        if (first < groups)
            MEET("sync", WITH_FEEDER);
        NO_UNROLL
        for (; orders; orders &= orders - 1) {
            int owner = 31 - clz(orders & -orders);
            await_empty(memory, r);
            if (lane == owner)
                memory->orders[r.stage] = mine;
            sync_warp();
            r = feed(&p, &mine.tile, owner, first < groups && owner == 0 ? STAGES : 0, memory, r);
        }
        first += 32 * groups;
    } while (first < tasks);
    await_empty(memory, r);
    if (lane == 0) {
        memory->orders[r.stage].tile.rows = 0;
        barrier_arrive(local_address(&memory->full[r.stage]));
    }
}
