/* GEMM on Hopper's warpgroup products: of narrow types, or of floats that the host has cut into
 * three planes of bfloats. A group stays on its compute unit and takes tile after tile: one warp
 * feeds a ring of stages by tensor copies, and each warpgroup multiplies 64 of the tile's columns,
 * so the next tile is loading while this one is stored. */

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
        else if (warp == CONSUMER_WARPS + 1)
            start_copies(PASSED_ARGUMENTS, &memory);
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
        if (warp == 0)
            MEET("arrive", WITH_FEEDER);
        MEET("sync", WITH_CONSUMERS);
        if (SHARES_REGISTERS && TILE_N == 128)
            KEEP_REGISTERS("inc", 224);
        else if (SHARES_REGISTERS)
            KEEP_REGISTERS("inc", 152);
        consume_tiles(p, (relay){relays ? (global uint4 *)sums : 0, p.parts}, &memory, warp);
    }
}
