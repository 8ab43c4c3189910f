/* What the guard leaves on the device for the kernels that follow it. A line is a row of A or a
 * column of B. */

#define PARTS (1 + IS_COMPLEX) /* of a number, and planes of residues for each modulus */
#define MOST_MODULI 22
#define PLAN_BYTES 4096 /* then come the reciprocals of the lines' lengths, A's first */

/* A whole number is LIMBS of LIMB_BITS each, the lowest first. */
#define LIMBS 9
#define LIMB_BITS 18
typedef struct {
    int limbs[12] __attribute__((aligned(16)));
} whole;

/* An operand's element is cut into six digits. Every number here is the least in size of its class.
 */
#define DIGIT_BITS 13
typedef struct {
    float modulus __attribute__((aligned(16)));
    float reciprocal;
    float root;      /* of -1 */
    float powers[5]; /* the worths of the digits but the lowest */
} residue_class;

typedef struct {
    int gate;                     /* of the next launches */
    uint moduli[2 * MOST_MODULI]; /* for gemm_tile.cl: each plane's, or 0 */
    int count;                    /* of moduli; 0 for the native product */
    int is_out_of_range;
    int least_cosines[2], most_cosines[2], least_sum; /* the bits of positive floats */
    double radius;                                    /* that no scaled line is longer than */
    double unit;                                      /* of the whole numbers below */
    float reciprocal_top;
    int shift;     /* by which they fill their limbs */
    whole product; /* of the moduli */
    whole weights[MOST_MODULI][PARTS];
    residue_class classes[MOST_MODULI];
} plan;

INLINE global double *reciprocal_lengths(global const plan *the) {
    return (global double *)((global char *)the + PLAN_BYTES);
}

/* The power of two that brings a line closest to the radius, and the one that brings it back. */
INLINE double scale_of(global const plan *the, long line) {
    return as_double(as_long(the->radius * reciprocal_lengths(the)[line]) & 0x7ffL << 52);
}

INLINE double unit_of(global const plan *the, long line) {
    return as_double((0x7feL << 52) - as_long(scale_of(the, line)));
}

INLINE double part_of(scalar x, int part) {
    return part ? -real_part(times_i(x)) : real_part(x);
}
