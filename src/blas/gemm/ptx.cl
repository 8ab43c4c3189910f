/* NVIDIA instructions that OpenCL C has no words for, from compute capability 7.5 on. CAPABILITY
 * is the device's, 90 for 9.0. */

INLINE uint local_address(local const void *pointer) {
    return (uint)(size_t)pointer;
}

INLINE void sync_warp(void) {
    asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
}

/* Keeps the compiler from turning one moving pointer into a register pair for each of its stops. */
INLINE global const char *opaque(global const char *pointer) {
    asm volatile("" : "+l"(pointer));
    return pointer;
}

/* Hides what the compiler knows of a value: so it mixes no constant offset into sums that change.
 */
INLINE uint kept_apart(uint offset) {
    asm("" : "+r"(offset));
    return offset;
}

#define COPY_IF(cache, size)                                                                       \
    "{ .reg .pred p; setp.ne.u32 p, %3, 0;\n"                                                      \
    "@p cp.async." cache ".shared.global.L2::128B [%0], [%1], " size ", %2; }" ::"r"(to),          \
        "l"(from), "r"(valid), "r"((uint)wanted)

/* Starts a copy of `size` bytes (4, 8 or 16) to local memory. Only `valid` of them are read; the
 * rest become zero. */
INLINE void copy_async_if(bool wanted, uint to, global const void *from, int size, int valid) {
    if (size == 16)
        asm volatile(COPY_IF("cg", "16"));
    else if (size == 8)
        asm volatile(COPY_IF("ca", "8"));
    else
        asm volatile(COPY_IF("ca", "4"));
}

INLINE void commit_copies(void) {
    asm volatile("cp.async.commit_group;");
}

/* Waits until at most `pending` committed sets of copies are unfinished. */
#define WAIT_FOR_COPIES(pending) asm volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory")

INLINE void prefetch_line(global const void *from) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(from));
}

/* Two or four bytes, or 0, without a branch that would wait for them. */
INLINE uint read_bits_if(bool wanted, global const void *from, bool two) {
    uint bits = 0;
    asm volatile("{ .reg .pred p, q; setp.ne.u32 p, %2, 0; setp.ne.u32 q, %3, 0;\n"
                 "@p ld.global.u16 %0, [%1]; @q ld.global.u32 %0, [%1]; }"
                 : "+r"(bits)
                 : "l"(from), "r"((uint)(wanted && two)), "r"((uint)(wanted && !two)));
    return bits;
}

/* Each digit of `order` numbers one of the eight bytes. */
INLINE uint pick_bytes(uint low, uint high, uint order) {
    uint picked;
    asm("prmt.b32 %0, %1, %2, %3;" : "=r"(picked) : "r"(low), "r"(high), "r"(order));
    return picked;
}

/* The value that another lane holds. */
INLINE uint from_lane(uint value, int lane) {
    asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(value) : "r"(lane));
    return value;
}

/* What follows from it is worked out on the spot, and not kept in registers from long before. */
INLINE int lane_anew(void) {
    uint lane;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane % 32;
}

/* A bit for each lane. */
INLINE uint lanes_where(bool holds) {
    uint lanes;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
                 : "=r"(lanes)
                 : "r"((uint)holds));
    return lanes;
}

/* Four 8 x 8 matrices of halves; each lane names one row of one. */
INLINE void load_matrices(uint *to, uint row, bool transposed) {
    if (transposed)
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                     : "r"(row));
    else
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                     : "r"(row));
}

INLINE void store_pair_if(bool wanted, uint to, uint first, uint second) {
    asm volatile(
        "{ .reg .pred p; setp.ne.u32 p, %3, 0; @p st.shared.v2.b32 [%0], {%1, %2}; }" ::"r"(to),
        "r"(first), "r"(second), "r"((uint)wanted)
        : "memory");
}

/* A multiply-add that keeps its place among its like. */
INLINE float fma_in_order(float a, float b, float c) {
    asm volatile("fma.rn.f32 %0, %1, %2, %0;" : "+f"(c) : "f"(a), "f"(b));
    return c;
}

/* x / (1 + 2^y), within a few ulps. */
INLINE float damped(float x, float y) {
    asm("ex2.approx.ftz.f32 %0, %0; add.f32 %0, %0, 0f3f800000; rcp.approx.ftz.f32 %0, %0;"
        : "+f"(y));
    return x * y;
}

INLINE float round_to_tf32(float x) {
    uint rounded;
#if CAPABILITY >= 90
    asm("cvt.rn.tf32.f32 %0, %1;" : "=r"(rounded) : "f"(x));
#else
    rounded = (as_uint(x) + 0x1000) & 0xffffe000;
#endif
    return as_float(rounded);
}

INLINE uint half_pair(float first, float second) {
    uint pair;
    asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(second), "f"(first));
    return pair;
}

INLINE float2 floats_of(uint halves) {
    float first, second;
    asm("{ .reg .f16 a, b; mov.b32 {a, b}, %2; cvt.f32.f16 %0, a; cvt.f32.f16 %1, b; }"
        : "=f"(first), "=f"(second)
        : "r"(halves));
    return (float2)(first, second);
}

INLINE uint bfloat_pair(float first, float second) {
    uint pair;
    asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(second), "f"(first));
    return pair;
}

/* Rounded to the nearest, and saturated. */
INLINE uint byte_pair(float first, float second) {
    uint pair;
    asm("{ .reg .s32 a, b; cvt.rni.s32.f32 a, %1; cvt.rni.s32.f32 b, %2;"
        " cvt.pack.sat.s8.s32.b32 %0, b, a, 0; }"
        : "=r"(pair)
        : "f"(first), "f"(second));
    return pair;
}

/* A warp's sum += A B on tensor cores, where the sum is 16 x 8. */

// clang-format off
#define MMA(instruction, kind)                                                                     \
    asm(instruction                                                                                \
        : kind(sum[0]), kind(sum[1]), kind(sum[2]), kind(sum[3])                                   \
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1))
#define WHOLE(shape, types)                                                                        \
    "mma.sync.aligned." shape ".row.col." types                                                    \
    " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"

/* Turing has smaller shapes only. */
#define HALF_PART(a, b)                                                                            \
    "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32"                                             \
    " {%0, %1, %2, %3}, {" a "}, {" b "}, {%0, %1, %2, %3};"
#define BYTE_PART(sum, a, b)                                                                       \
    "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {" sum "}, {" a "}, {" b "}, {" sum "};"

INLINE void mma_bfloat(float *sum, const uint *a, uint b0, uint b1) {
    MMA(WHOLE("m16n8k16", "f32.bf16.bf16.f32"), "+f");
}

INLINE void mma_tf32(float *sum, const uint *a, uint b0, uint b1) {
    MMA(WHOLE("m16n8k8", "f32.tf32.tf32.f32"), "+f");
}

/* 32 bytes of k, of A_TYPE. */
#if A_BYTES < 4
INLINE void mma_narrow(total *sum, const uint *a, uint b0, uint b1) {
#if A_TYPE == 'b'
    mma_bfloat(sum, a, b0, b1);
#elif A_TYPE == 'h' && CAPABILITY >= 80
    MMA(WHOLE("m16n8k16", "f32.f16.f16.f32"), "+f");
#elif A_TYPE == 'h'
    MMA(HALF_PART("%4, %5", "%8") HALF_PART("%6, %7", "%9"), "+f");
#elif CAPABILITY >= 80
    MMA(WHOLE("m16n8k32", "s32.s8.s8.s32"), "+r");
#else
    MMA(BYTE_PART("%0, %1", "%4", "%8") BYTE_PART("%2, %3", "%5", "%8")
        BYTE_PART("%0, %1", "%6", "%9") BYTE_PART("%2, %3", "%7", "%9"), "+r");
#endif
}
#endif
// clang-format on

#if IS_DOUBLE
INLINE void mma_double(double *sum, double a0, double a1, double b) {
#if CAPABILITY >= 90
    asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64"
        " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+d"(sum[0]), "+d"(sum[1]), "+d"(sum[2]), "+d"(sum[3])
        : "d"(a0), "d"(a1), "d"(b));
#else
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%4}, {%6}, {%0, %1};"
        "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%2, %3}, {%5}, {%6}, {%2, %3};"
        : "+d"(sum[0]), "+d"(sum[1]), "+d"(sum[2]), "+d"(sum[3])
        : "d"(a0), "d"(a1), "d"(b));
#endif
}
#endif
