/* Hopper's tensor copies and warpgroup products. Instructions that exist only for sm_90a stand
 * behind a comment marker, which the host removes from the compiled PTX (runtime/ptx.h). */

/* Barriers in local memory, which count arrivals and copied bytes. */

INLINE void barrier_init(uint barrier, int arrivals) {
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(barrier), "r"(arrivals) : "memory");
}

/* Lets the copy engine see them. */
INLINE void publish_barriers(void) {
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

INLINE void barrier_arrive(uint barrier) {
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(barrier) : "memory");
}

INLINE void barrier_expect(uint barrier, int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(barrier), "r"(bytes)
                 : "memory");
}

INLINE void barrier_wait(uint barrier, uint parity) {
    asm volatile("{ .reg .pred done;\n"
                 "again: mbarrier.try_wait.parity.shared.b64 done, [%0], %1;\n"
                 "@!done bra again; }" ::"r"(barrier),
                 "r"(parity)
                 : "memory");
}

/* True in one lane. Unlike a test of the lane's number, it tells the assembler so. */
INLINE bool is_elected(void) {
    uint elected;
    asm volatile("{ .reg .pred p;\n//@elect.sync _|p, 0xffffffff;\nselp.u32 %0, 1, 0, p; }"
                 : "=r"(elected));
    return elected;
}

/* A barrier for some of a group's warps, which wait there ("sync") or go on ("arrive"). */
#define MEET(way, barrier) MEET_AT(way, barrier)
#define MEET_AT(way, number, items)                                                                \
    asm volatile("bar." way " %0, %1;" ::"n"(number), "n"(items) : "memory")

/* A whole warpgroup gives up registers ("dec"), or waits for more ("inc"). */
#define KEEP_REGISTERS(way, count)                                                                 \
    asm volatile("//@setmaxnreg." way ".sync.aligned.u32 " #count ";\n")

#define CELL_BYTES (A_BYTES == 1 ? 1 : 2)
#define BOX_BYTES (64 * TILE_K * CELL_BYTES)

/* Where the argument of that number lies. OpenCL C would give the address of a copy. */
#define FIND_ARGUMENT(address, kernel, number)                                                     \
    asm("//@cvta.param.u64 %0, " #kernel "_param_%1;\n" : "=l"(address) : "n"(number))

INLINE void prefetch_tensor_map(ulong map) {
    asm volatile("//@prefetch.tensormap [%0];\n" ::"l"(map));
}

/* Starts the copy of one box of the matrix at `from`, by a map of tensor_maps.c's. `barrier` counts
 * its bytes. What lies outside becomes zero. */
INLINE void copy_box(uint to, ulong map, ulong from, int2 at, uint barrier) {
    asm volatile("//@cp.async.bulk.tensor.4d.shared::cluster.global.mbarrier::complete_tx::bytes"
                 " [%0], [%1, {%2, %3, %4, %5}], [%6];\n" ::"r"(to),
                 "l"(map), "r"(at.x), "r"(at.y), "r"((uint)from / 16), "r"((uint)(from >> 32)),
                 "r"(barrier)
                 : "memory");
}

/* Describes a matrix of such boxes in local memory: 8 lines take 1 KB. */
INLINE ulong box_descriptor(uint address) {
    return (address & 0x3ffff) >> 4 | (ulong)BOX_BYTES >> 4 << 16 | 1024UL >> 4 << 32 | 1UL << 62;
}

/* The descriptor of a box's i-th 32 bytes of k. An operand is `across` where k is not its
 * contiguous direction. */
#define QUARTER(x, across, i) ((x) + (i) * ((across) ? 2048 : 32) / 16)

/* The sums are operands 12 and later of an asm statement, as many as the tile has. */
// clang-format off
#define SUMS_OF_32(f) f(13) f(14) f(15) f(16) f(17) f(18) f(19) f(20) f(21) f(22) f(23) f(24) \
    f(25) f(26) f(27)
#define SUMS_OF_64(f) SUMS_OF_32(f) f(28) f(29) f(30) f(31) f(32) f(33) f(34) f(35) f(36) f(37) \
    f(38) f(39) f(40) f(41) f(42) f(43)
#define SUMS_OF_96(f) SUMS_OF_64(f) f(44) f(45) f(46) f(47) f(48) f(49) f(50) f(51) f(52) f(53) \
    f(54) f(55) f(56) f(57) f(58) f(59)
#define SUMS_OF_128(f) SUMS_OF_96(f) f(60) f(61) f(62) f(63) f(64) f(65) f(66) f(67) f(68) f(69) \
    f(70) f(71) f(72) f(73) f(74) f(75)
#define SUMS_OF_160(f) SUMS_OF_128(f) f(76) f(77) f(78) f(79) f(80) f(81) f(82) f(83) f(84) \
    f(85) f(86) f(87) f(88) f(89) f(90) f(91)
#define SUMS_OF_192(f) SUMS_OF_160(f) f(92) f(93) f(94) f(95) f(96) f(97) f(98) f(99) f(100) \
    f(101) f(102) f(103) f(104) f(105) f(106) f(107)
#define SUMS_OF_224(f) SUMS_OF_192(f) f(108) f(109) f(110) f(111) f(112) f(113) f(114) f(115) \
    f(116) f(117) f(118) f(119) f(120) f(121) f(122) f(123)
#define SUMS_OF_256(f) SUMS_OF_224(f) f(124) f(125) f(126) f(127) f(128) f(129) f(130) f(131) \
    f(132) f(133) f(134) f(135) f(136) f(137) f(138) f(139)
#define NUMBERED(i) ", %" #i
#define BOUND(i) , SUM_OPERAND(sum[i - 12])
#define SUM_NAMES "{%12" PASTE(SUMS_OF_, TILE_M)(NUMBERED) "}"
#define SUM_OPERANDS BOUND(12) PASTE(SUMS_OF_, TILE_M)(BOUND)
#define QUOTED(text) #text
#define TEXT_OF(macro) QUOTED(macro)

#if A_TYPE == 'o'
#define SUM_OPERAND "+r"
#define SHAPE_AND_TYPES "k32.s32.s8.s8 "
#define OPTIONS ""
#else
#define SUM_OPERAND "+f"
#if A_TYPE == 'h'
#define SHAPE_AND_TYPES "k16.f32.f16.f16 "
#else
#define SHAPE_AND_TYPES "k16.f32.bf16.bf16 "
#endif
#define ACROSS_0 "1"
#define ACROSS_1 "0"
#define OPTIONS ", 1, 1, " PASTE(ACROSS_, B_ALONG_K) ", " PASTE(ACROSS_, A_ALONG_K)
#endif

/* The product is taken transposed, so that a lane's pairs of sums run down C's columns. */
#define PRODUCT(b, a, adds)                                                                        \
    "//@wgmma.mma_async.sync.aligned.m64n" TEXT_OF(TILE_M) SHAPE_AND_TYPES SUM_NAMES               \
    ", %" #b ", %" #a ", " #adds OPTIONS ";\n"

/* Descriptors are written operands only so that they come first, and their numbers stay put. */
#define WARPGROUP_ASM(products, pending, d)                                                        \
    asm volatile("//@wgmma.fence.sync.aligned;\n" products                                         \
                 "//@wgmma.commit_group.sync.aligned;\n"                                           \
                 "//@wgmma.wait_group.sync.aligned " #pending ";\n"                                \
                 : "+l"(d[0]), "+l"(d[1]), "+l"(d[2]), "+l"(d[3]), "+l"(d[4]), "+l"(d[5]),         \
                   "+l"(d[6]), "+l"(d[7]), "+l"(d[8]), "+l"(d[9]), "+l"(d[10]), "+l"(d[11])        \
                   SUM_OPERANDS :: "memory")

#if A_TYPE != 's'
/* Starts a warpgroup's sum += B A', over 128 bytes of k, and waits for the one started before. */
INLINE void warpgroup_multiply(total *sum, ulong b, ulong a) {
    ulong d[12] = {0};
    UNROLL
    for (int i = 0; i < 4; i++) {
        d[i] = QUARTER(b, !B_ALONG_K, i);
        d[i + 4] = QUARTER(a, !A_ALONG_K, i);
    }
    WARPGROUP_ASM(PRODUCT(0, 4, 1) PRODUCT(1, 5, 1) PRODUCT(2, 6, 1) PRODUCT(3, 7, 1), 1, d);
}

INLINE void warpgroup_wait(total *sum) {
    int first = 0;
    asm volatile("//@wgmma.wait_group.sync.aligned 0;\n" : "+r"(first) SUM_OPERANDS :: "memory");
}
#else
/* A warpgroup's sum = B A', over 32 steps of k, where each is the sum of three planes of bfloats
 * that lie `apart`, largest first. Of the nine products, the six that a float can notice are added,
 * smallest first. */
INLINE void warpgroup_multiply_planes(float *sum, ulong b, ulong a, int apart) {
    ulong d[12];
    UNROLL
    for (int i = 0; i < 6; i++) {
        d[i] = QUARTER(b + i / 2 * apart / 16, true, i % 2);
        d[i + 6] = QUARTER(a + i / 2 * apart / 16, true, i % 2);
    }
    WARPGROUP_ASM(PRODUCT(4, 6, 0) PRODUCT(5, 7, 1) PRODUCT(0, 10, 1) PRODUCT(1, 11, 1)
                  PRODUCT(2, 8, 1) PRODUCT(3, 9, 1) PRODUCT(2, 6, 1) PRODUCT(3, 7, 1)
                  PRODUCT(0, 8, 1) PRODUCT(1, 9, 1) PRODUCT(0, 6, 1) PRODUCT(1, 7, 1), 0, d);
}
#endif
// clang-format on
