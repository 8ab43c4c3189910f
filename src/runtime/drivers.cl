/* Work-arounds for faults in drivers' compilers; every program starts with this file.
 * None changes the kernels of a GPU. The host defines DRIVER_MAJOR. */

/* PoCL's major version where it runs a group's work-items as loops on a CPU; else 0. */
#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(__NVPTX__) && !defined(__SPIR__)
#define POCL_LOOPS DRIVER_MAJOR
#else
#define POCL_LOOPS 0
#endif

#if defined(ON_CPU) && defined(__SPIR__) && defined(cl_intel_subgroups)
#define INTEL_CPU
#endif

/* The first statement of every kernel. PoCL seeks the branches that a whole group takes alike, and
 * misuses what it finds. Version 7 plants barriers in such loops, and then runs the code around
 * them twice in a group of one. From version 5 on, the findings outlive their instructions, so a
 * work-item may get another's values. The search ends at a fork on the work-item's number, whose
 * arms nothing can merge. */
#if POCL_LOOPS >= 5
#define OPEN_KERNEL()                                                                              \
    do {                                                                                           \
        volatile int fork = 0;                                                                     \
        if (get_local_id(0))                                                                       \
            fork = 1;                                                                              \
        else                                                                                       \
            (void)fork;                                                                            \
    } while (0)
#else
#define OPEN_KERNEL()
#endif

/* PoCL 7 may read memory again where a value is used, instead of keeping it: past a barrier, and
 * past a branch that alone sets the variable. So where that memory is overwritten meanwhile, it is
 * read through READ_ONCE, or the variable is first given another value. */
#define REREADS (POCL_LOOPS >= 7)
#if REREADS
#define READ_ONCE volatile
#else
#define READ_ONCE
#endif

/* Intel's CPU runtime takes every negated number to be the same in the whole group, and keeps only
 * one of them across a barrier. Each complex product has one, which the optimiser hoists out of a
 * loop or shares between stages if it can. A variable that is read AFRESH stops that. */
#ifdef INTEL_CPU
#define AFRESH(variable) (*(volatile __typeof__(variable) *)&(variable))
#else
#define AFRESH(variable) (variable)
#endif

/* vload_halfN and vstore_halfN on global memory. PoCL's take the address to be aligned as the whole
 * vector is, and may crash, so they get one that is. */
#define WITH_BITS(n, statements)                                                                   \
    do {                                                                                           \
        typedef PASTE(ushort, n) __attribute__((aligned(1))) anywhere;                             \
        PASTE(ushort, n) bits;                                                                     \
        statements;                                                                                \
    } while (0)
#define LOAD_HALVES(n, x, from)                                                                    \
    WITH_BITS(n, bits = *(global const anywhere *)(from);                                          \
              x = PASTE(vload_half, n)(0, (const half *)&bits))
#define STORE_HALVES(n, x, to)                                                                     \
    WITH_BITS(n, PASTE(vstore_half, n)(x, 0, (half *)&bits); *(global anywhere *)(to) = bits)

/* A hint that a cache line of global memory will soon be read. OpenCL's own does nothing on PoCL
 * and is a call on Intel's runtime, while Clang's makes rusticl end the process. */
#if defined(__x86_64__) || defined(__aarch64__) || defined(INTEL_CPU)
#define FORESEE(address) __builtin_prefetch((const void *)(size_t)(address))
#else
#define FORESEE(address)
#endif

/* An atomic of OpenCL 1.2 orders nothing else. */
#ifdef ON_CPU
#define FENCE() __atomic_thread_fence(__ATOMIC_SEQ_CST)
#else
#define FENCE()
#endif
