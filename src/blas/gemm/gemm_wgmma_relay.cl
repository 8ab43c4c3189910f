/* A few parts of k need no second launch. Each warp of gemm_wgmma.cl leaves its sums as they lie in
 * its registers, and the one that comes last adds up all parts, in their order. None waits. */

typedef struct {
    global uint4 *sums;
    global uint *arrivals; /* for each strip of 16 columns: zero before the launch, and after it */
    uint parts;
} relay;

#if IS_INTEGER
#define as_total as_int
#else
#define as_total as_float
#endif

/* True for the warp that is the last of `count` to come, which then sees what the others wrote. */
INLINE bool arrives_last(global uint *arrivals, uint count) {
    uint before = 0;
    sync_warp();
    if (get_local_id(0) % 32 == 0)
        asm volatile("atom.acq_rel.gpu.global.inc.u32 %0, [%1], %2;"
                     : "=r"(before)
                     : "l"(arrivals), "r"(count - 1)
                     : "memory");
    sync_warp();
    return from_lane(before, 0) == count - 1;
}

INLINE uint4 read_past_cache(global const uint4 *from) {
    uint x, y, z, w;
    asm volatile("ld.global.cg.v4.b32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
                 : "l"(from));
    return (uint4)(x, y, z, w);
}

/* True where `sum` has become that of all parts. */
INLINE bool add_parts(const relay *r, uint strip, uint part, total *sum) {
    enum { PART_SIZE = 32 * SUMS / 4 };
    global uint4 *first = r->sums + strip * r->parts * PART_SIZE + get_local_id(0) % 32;
    UNROLL
    for (int i = 0; i < SUMS; i += 4)
        first[part * PART_SIZE + 8 * i] =
            (uint4)(as_uint(sum[i]), as_uint(sum[i + 1]), as_uint(sum[i + 2]), as_uint(sum[i + 3]));
    if (!arrives_last(r->arrivals + strip, r->parts))
        return false;
    bool keeps_own = part < 2; /* the order of the first two makes no difference */
    UNROLL
    for (int i = 0; i < SUMS; i++)
        sum[i] = keeps_own ? sum[i] : (total)-0.0f;
    NO_UNROLL
    for (uint other = 0; other < r->parts; other++) {
        if (keeps_own && other == part)
            continue;
        UNROLL
        for (int i = 0; i < SUMS; i += 4) {
            uint4 x = read_past_cache(first + other * PART_SIZE + 8 * i);
            sum[i] += as_total(x.x);
            sum[i + 1] += as_total(x.y);
            sum[i + 2] += as_total(x.z);
            sum[i + 3] += as_total(x.w);
        }
    }
    return true;
}
