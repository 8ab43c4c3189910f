/* A few parts of k need no second launch. A warp of gemm_wgmma.cl leaves its sums as they lie in
 * its registers, and the warp that has the first part adds them in order. Its group starts after
 * theirs, so it may wait for them. They pass through job_zeros, where a word is zero until it has
 * come. */

typedef struct {
    global uint4 *sums; /* or null, where the parts are not relayed */
    uint parts;
} relay;

#if IS_INTEGER /* k is never long enough for a sum to be INT_MIN */
#define SENT(sum) ((uint)(sum) ^ 0x80000000)
#define RECEIVED(word) (int)SENT(word)
#else
#define SENT(sum) (as_uint(sum) ? as_uint(sum) : 0x80000000)
#define RECEIVED(word) as_float(word)
#endif

/* So many loads of four words fit beside the sums. */
#define RELAY_LOADS                                                                                \
    (SUMS <= (TILE_N > 128 ? 32 : 64) ? SUMS / 4 : SUMS % 32 || TILE_N > 128 ? 4 : 8)

INLINE void add_if(bool wanted, total *sum, uint word) {
    *sum = wanted ? *sum + RECEIVED(word) : *sum;
}

INLINE void write_for_all_if(bool wanted, global uint4 *to, uint4 x) {
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %5, 0;\n"
                 "@p st.relaxed.gpu.global.v4.b32 [%0], {%1, %2, %3, %4}; }" ::"l"(to),
                 "r"(x.x), "r"(x.y), "r"(x.z), "r"(x.w), "r"((uint)wanted));
}

INLINE uint4 read_from_all(global const uint4 *from) {
    uint x, y, z, w;
    asm volatile("ld.relaxed.gpu.global.v4.b32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
                 : "l"(from));
    return (uint4)(x, y, z, w);
}

/* Takes the sums that have come, and counts them. */
INLINE int receive(global uint4 *from, total *sum) {
    uint4 x[RELAY_LOADS];
    UNROLL
    for (int i = 0; i < RELAY_LOADS; i++)
        x[i] = read_from_all(from + 32 * i);
    int count = 0;
    UNROLL
    for (int i = 0; i < RELAY_LOADS; i++) {
        bool has_come = min(min(x[i].x, x[i].y), min(x[i].z, x[i].w));
        write_for_all_if(has_come, from + 32 * i, 0);
        count += 4 * has_come;
        add_if(has_come, sum + 4 * i, x[i].x);
        add_if(has_come, sum + 4 * i + 1, x[i].y);
        add_if(has_come, sum + 4 * i + 2, x[i].z);
        add_if(has_come, sum + 4 * i + 3, x[i].w);
    }
    return count;
}

/* True where `sum` has become that of all parts. */
INLINE bool add_parts(const relay *r, uint strip, uint part, total *sum) {
    enum { PART_SIZE = 32 * SUMS / 4 };
    global uint4 *second = r->sums + strip * (r->parts - 1) * PART_SIZE + lane_anew();
    if (part > 0) {
        UNROLL
        for (int i = 0; i < SUMS; i += 4)
            write_for_all_if(
                true, second + (part - 1) * PART_SIZE + 8 * i,
                (uint4)(SENT(sum[i]), SENT(sum[i + 1]), SENT(sum[i + 2]), SENT(sum[i + 3])));
        return false;
    }
    NO_UNROLL
    for (int left = r->parts - 1, count = 0; left > 0;) {
        UNROLL
        for (int i = 0; i < SUMS; i += 4 * RELAY_LOADS)
            count += receive(second + 8 * i, sum + i);
        if (!lanes_where(count < SUMS)) {
            left--;
            second += PART_SIZE;
            count = 0;
        }
    }
    return true;
}
