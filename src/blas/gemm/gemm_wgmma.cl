/* GEMM on Hopper's warpgroup products: of narrow types, or of floats that the host has cut into
 * three planes of bfloats. A group stays on its compute unit and takes tile after tile: one warp
 * feeds a ring of stages by tensor copies, and each warpgroup multiplies 64 of the tile's columns,
 * so the next tile is loading while this one is stored. */

#define CONSUMER_WARPS (TILE_N / 16)
#define PLANES (A_TYPE == 's' ? 3 : 1)

/* Nine warps have 168 registers each, and thirteen 128: too few for the larger tiles. There the
 * feeder comes with a whole warpgroup, which can hand over its own. */
#define SHARES_REGISTERS (TILE_N >= 128 && TILE_M >= 128)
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

/* An operand's share of a tile, in all of the feeder's lanes. */
typedef struct {
    ulong map, from; /* the second is at the member's first element */
    int first, count;
} source;

INLINE ulong long_from_lane(ulong x, int lane) {
    return upsample(from_lane(x >> 32, lane), from_lane(x, lane));
}

INLINE source source_of(const tile *t, bool of_b, int lane) {
    int count = of_b ? t->cols : t->rows;
    ulong map = map_at(of_b, count < (of_b ? TILE_N : TILE_M) && (of_b ? B_ALONG_K : A_ALONG_K));
    return (source){long_from_lane(map, lane), long_from_lane((size_t)(of_b ? t->b : t->a), lane),
                    from_lane(of_b ? t->col : t->row, lane), from_lane(count, lane)};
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

INLINE void await_empty(local shared *memory, ring r) {
    barrier_wait(local_address(&memory->empty[r.stage]), r.parity ^ 1);
}

/* Feeds the tile that `lane` holds. Its first stage is empty already, and is taken for the order
 * even where there is no product. */
INLINE ring feed(const product *p, const tile *t, int lane, local shared *memory, ring r) {
    source a = source_of(t, false, lane), b = source_of(t, true, lane);
    int k = from_lane(t->first_k, lane), end = from_lane(t->first_k + t->length, lane);
    int bytes = PLANES * (bytes_copied(A_ALONG_K, a.count) + bytes_copied(B_ALONG_K, b.count));
    if (k == end) {
        if (is_elected())
            barrier_arrive(local_address(&memory->full[r.stage]));
        return next_in(r);
    }
    NO_UNROLL
    for (;;) {
        uint full = local_address(&memory->full[r.stage]);
        uint to = local_address(memory->stages[r.stage]);
        if (is_elected()) {
            UNROLL
            for (int plane = 0; plane < PLANES; plane++, to += PLANE_BYTES) {
                copy_boxes(to, false, a, plane * p->a.batch_stride, k, full);
                copy_boxes(to + A_HELD, true, b, plane * p->b.batch_stride, k, full);
            }
            barrier_expect(full, bytes);
        }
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

/* Each lane makes an order, so that 32 take the time of one. The first are made while another warp
 * sets the barriers. */
INLINE void feed_tiles(GEMM_ARGUMENTS, local shared *memory) {
    ring r = {0, 0};
    uint tasks = (uint)p.tiles * (uint)p.parts * (uint)p.members, groups = get_num_groups(0);
    uint lane = get_local_id(0) % 32, first = get_group_id(0);
    NO_UNROLL
    do {
        order mine;
        uint task = first + lane * groups;
        uint orders = lanes_where(task < tasks && make_order(PASSED_ARGUMENTS, task, &mine));
        if (first < groups)
            sync_group();
        NO_UNROLL
        for (; orders; orders &= orders - 1) {
            int owner = 31 - clz(orders & -orders);
            await_empty(memory, r);
            if (lane == owner)
                memory->orders[r.stage] = mine;
            sync_warp();
            r = feed(&p, &mine.tile, owner, memory, r);
        }
        first += 32 * groups;
    } while (first < tasks);
    await_empty(memory, r);
    if (lane == 0) {
        memory->orders[r.stage].tile.rows = 0;
        barrier_arrive(local_address(&memory->full[r.stage]));
    }
}

INLINE void release_stage(local shared *memory, int stage) {
    if (stage >= 0 && get_local_id(0) % 32 == 0)
        barrier_arrive(local_address(&memory->empty[stage]));
}

/* Starts one stage's product, and releases the stage before. */
INLINE ring multiply_stage(total *sum, local shared *memory, int warp, ring r, int *previous) {
    uint stage = local_address(memory->stages[r.stage]);
    ulong a = box_descriptor(stage);
    ulong b = box_descriptor(stage + A_HELD + warp / 4 * BOX_BYTES);
    barrier_wait(local_address(&memory->full[r.stage]), r.parity);
#if PLANES == 1
    warpgroup_multiply(sum, b, a);
    release_stage(memory, *previous);
    *previous = r.stage;
#else
    /* Tensor cores truncate as they add, so the running sum is kept outside them. */
    total step[SUMS];
    warpgroup_multiply_planes(step, b, a, PLANE_BYTES);
    release_stage(memory, r.stage);
    UNROLL
    for (int i = 0; i < SUMS; i++)
        sum[i] += step[i];
#endif
    return next_in(r);
}

INLINE ring consume(const product *p, const order *o, const relay *parts, local shared *memory,
                    int warp, ring r) {
    total sum[SUMS];
    UNROLL
    for (int i = 0; i < SUMS; i++)
        sum[i] = 0;
    lane_terms more;
    int previous = -1, length = from_lane(o->tile.length, 0);
    if (!FUSED || length == 0)
        more = read_lane_terms(p, &o->tile, 16 * warp);
    NO_UNROLL
    for (int left = length; left > 0; left -= TILE_K) {
        r = multiply_stage(sum, memory, warp, r, &previous);
        if (FUSED && kept_apart(left) == length) /* behind the first product */
            more = read_lane_terms(p, &o->tile, 16 * warp);
    }
    if (length == 0) {
        previous = r.stage;
        r = next_in(r);
    }
    bool in_runs = goes_in_runs(p, &o->tile);
    widen_biases(p, &more);
#if PLANES == 1
    warpgroup_wait(sum);
#endif
    release_stage(memory, previous);
    if (16 * warp < o->tile.cols &&
        (!parts->sums || add_parts(parts, o->number * CONSUMER_WARPS + warp, o->part, sum)))
        store_sums(p, &o->tile, in_runs, memory->strips[warp], 16 * warp, sum, &more);
    return r;
}

INLINE void consume_tiles(product p, relay parts, local shared *memory, int warp) {
    p.parts = parts.sums ? 1 : p.parts;
    NO_UNROLL
    for (ring r = {0, 0};;) {
        barrier_wait(local_address(&memory->full[r.stage]), r.parity);
        order o = memory->orders[r.stage];
        if (from_lane(o.tile.rows, 0) == 0)
            return;
        r = consume(&p, &o, &parts, memory, warp, r);
    }
}

kernel GROUP_OF(GROUP) void gemm(GEMM_ARGUMENTS, const tensor_maps maps, int relays) {
    OPEN_KERNEL();
    local shared memory __attribute__((aligned(1024)));
    int warp = from_lane(get_local_id(0) / 32, 0); /* so the compiler knows that all lanes agree */
    items = RESIDUES ? items : 0;
    if (warp >= CONSUMER_WARPS) {
        if (SHARES_REGISTERS)
            KEEP_REGISTERS("dec", 56);
        if (warp == CONSUMER_WARPS)
            feed_tiles(PASSED_ARGUMENTS, &memory);
        else
            sync_group();
    } else {
        if (get_local_id(0) == 32) {
            prefetch_tensor_map(map_at(false, false));
            prefetch_tensor_map(map_at(true, false));
        }
        if (get_local_id(0) < STAGES) {
            barrier_init(local_address(&memory.full[get_local_id(0)]), 1);
            barrier_init(local_address(&memory.empty[get_local_id(0)]), CONSUMER_WARPS);
            publish_barriers();
        }
        sync_group();
        if (SHARES_REGISTERS && TILE_N == 128)
            KEEP_REGISTERS("inc", 224);
        else if (SHARES_REGISTERS)
            KEEP_REGISTERS("inc", 152);
        consume_tiles(p, (relay){relays ? (global uint4 *)sums : 0, p.parts}, &memory, warp);
    }
}
