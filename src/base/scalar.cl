/* Elements in every precision. `stored` is what a buffer holds, `scalar` what arithmetic uses (half
 * becomes float), and `real` one component of it. PRECISION is 'h', 's', 'd', 'c' or 'z'. */

#define IS_HALF (PRECISION == 'h')
#define IS_DOUBLE (PRECISION == 'd' || PRECISION == 'z')
#define IS_COMPLEX (PRECISION == 'c' || PRECISION == 'z')

#define INLINE static inline __attribute__((always_inline))
/* For the CPU kernels: PoCL compiles three copies of whatever is inlined into a kernel.
 * Never give such a function a local array: all of PoCL's threads would share it. */
#ifdef __x86_64__ /* Clang would cut AVX-512's vectors in two, unless an argument is one */
#define OUT_OF_LINE static __attribute__((noinline, min_vector_width(512)))
#else
#define OUT_OF_LINE static __attribute__((noinline))
#endif
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
#define GROUP_OF(items) __attribute__((reqd_work_group_size(items, 1, 1)))
#define PASTE_TOKENS(a, b) a##b
#define PASTE(a, b) PASTE_TOKENS(a, b)

/* The sum of a vector's lanes. Through a union, LLVM would keep running sums in pieces too. */
#define FOLD_1(x) (x)
#define FOLD_2(x) ((x).lo + (x).hi)
#define FOLD_4(x) FOLD_2(FOLD_2(x))
#define FOLD_8(x) FOLD_2(FOLD_4(x))
#define FOLD_16(x) FOLD_2(FOLD_8(x))

/* REALS(n) is the vector of n reals. */
#if IS_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
#define REALS(n) PASTE(double, n)
#else
typedef float real;
#define REALS(n) PASTE(float, n)
#endif

#if IS_COMPLEX
typedef REALS(2) scalar;

INLINE scalar from_real(real x) {
    return (scalar)(x, (real)0);
}

INLINE real real_part(scalar x) {
    return x.x;
}

INLINE bool is_zero(scalar x) {
    return x.x == 0 && x.y == 0;
}

INLINE scalar conjugate_if(bool wanted, scalar x) {
    return (scalar)(x.x, wanted ? -x.y : x.y);
}

INLINE scalar times_i(scalar x) {
    return (scalar)(-x.y, x.x);
}

INLINE scalar multiply(scalar a, scalar b) {
    return (scalar)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* a b + c */
INLINE scalar multiply_add(scalar a, scalar b, scalar c) {
    return (scalar)(a.x * b.x + (c.x - a.y * b.y), a.x * b.y + (c.y + a.y * b.x));
}
#else
typedef real scalar;

INLINE scalar from_real(real x) {
    return x;
}

INLINE real real_part(scalar x) {
    return x;
}

INLINE bool is_zero(scalar x) {
    return x == 0;
}

INLINE scalar conjugate_if(bool wanted, scalar x) {
    return x;
}

/* The part of i x that a real scalar can hold. */
INLINE scalar times_i(scalar x) {
    return 0;
}

INLINE scalar multiply(scalar a, scalar b) {
    return a * b;
}

INLINE scalar multiply_add(scalar a, scalar b, scalar c) {
    return a * b + c;
}
#endif

#define ZERO ((scalar)((real)0))

INLINE bool is_real(scalar x) {
    return real_part(times_i(x)) == 0;
}

/* factor v, and base + factor v, where v is a scalar or a vector of any width and `turned` is i v.
 * A real factor scales each part alone, so that an infinite part does not spoil the other. That
 * is a choice between two values at hand, since a branch would hold up a GPU's unrolled loops. */
#if IS_COMPLEX
#define ACROSS(factor, turned) ((factor).y == 0 ? -(real)0 : (turned))
#define SCALED(factor, v, turned) ((factor).x * (v) + (factor).y * ACROSS(factor, turned))
#define ADD_SCALED(base, factor, v, turned)                                                        \
    ((factor).x * (v) + ((factor).y * ACROSS(factor, turned) + (base)))
#else
#define SCALED(factor, v, turned) ((factor) * (v))
#define ADD_SCALED(base, factor, v, turned) ((factor) * (v) + (base))
#endif

INLINE scalar scaled(scalar factor, scalar x) {
    scalar turned = times_i(x);
    return SCALED(factor, x, turned);
}

/* A CPU's driver runs kernels straight on CL_MEM_USE_HOST_PTR memory, at whatever address that has.
 * So a type that is read from a caller's buffer assumes no alignment there, which costs nothing. */
#ifdef ON_CPU
#define IN_BUFFER __attribute__((aligned(1)))
#else
#define IN_BUFFER
#endif
typedef scalar IN_BUFFER scalar_in_buffer;

#if IS_HALF
typedef ushort stored;

INLINE scalar load(global const stored *data, long at) {
    return vload_half(0, (global const half *)(data + at));
}

INLINE void store(global stored *data, long at, scalar x) {
    vstore_half_rte(x, 0, (global half *)(data + at));
}
#else
/* clang aligns a kernel's pointer as the type behind its typedefs, so a pair must be no vector. */
#if IS_COMPLEX && defined(ON_CPU)
typedef struct {
    real x, y;
} stored;
#else
typedef scalar stored;
#endif

INLINE scalar load(global const stored *data, long at) {
    return *(global const scalar_in_buffer *)(data + at);
}

INLINE void store(global stored *data, long at, scalar x) {
    *(global scalar_in_buffer *)(data + at) = x;
}
#endif

/* One program in single precision may meet several types, which it names by their letters: half,
 * bfloat16 ('b') and int8 ('o'). Any other letter means `stored`. */
#define BYTES_OF(type)                                                                             \
    ((type) == 'o' ? 1 : (type) == 'h' || (type) == 'b' ? 2 : 4 << (IS_DOUBLE + IS_COMPLEX))
#define HAS_NARROW_TYPES (!IS_DOUBLE && !IS_COMPLEX)

/* The bits of the nearest bfloat16, for a float or a vector, whose bits are given. */
#define BFLOAT_BITS(bits)                                                                          \
    (((bits)&0x7fffffffu) > 0x7f800000u ? (bits) >> 16 | 0x40u                                     \
                                        : ((bits) + 0x7fffu + ((bits) >> 16 & 1u)) >> 16)

typedef ushort IN_BUFFER ushort_in_buffer;

INLINE scalar load_as(int type, global const char *from) {
#if HAS_NARROW_TYPES
    if (type == 'h')
        return vload_half(0, (global const half *)from);
    if (type == 'b')
        return as_float((uint) * (global const ushort_in_buffer *)from << 16);
    if (type == 'o')
        return *from;
#endif
    return *(global const scalar_in_buffer *)from;
}

/* Rounds to the nearest; int8 saturates. */
INLINE void store_as(int type, global char *to, scalar x) {
#if HAS_NARROW_TYPES
    if (type == 'h')
        vstore_half_rte(x, 0, (global half *)to);
    else if (type == 'b')
        *(global ushort_in_buffer *)to = BFLOAT_BITS(as_uint(x));
    else if (type == 'o')
        *to = convert_char_sat_rte(x);
    else
#endif
        *(global scalar_in_buffer *)to = x;
}

/* A CPU driver's threads keep the traps of the program that started them, so even a result that is
 * thrown away must not be invalid. PoCL's hypot divides 0 by 0. */
INLINE real or_one(real divisor) {
#ifdef ON_CPU
    volatile /* or the optimiser sees through it */
#endif
        real safe = divisor == 0 ? 1 : divisor;
    return safe;
}

INLINE real length_of(real x, real y) {
    return x == 0 ? fabs(y) : hypot(or_one(x), y);
}

/* Last, first, last but one, and so on. A CPU's core takes a run of groups, which then has an even
 * share of a triangle. */
INLINE long in_turns(long index, long count) {
    return index % 2 ? index / 2 : count - 1 - index / 2;
}
