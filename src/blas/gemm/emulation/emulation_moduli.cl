/* The moduli, and the tables that follow from taking the first few of them. */

/* Each is coprime to the others. A complex product takes those that have a root j of -1: then
 * x + iy is known by x + jy and x - jy, which multiply apart. So it costs two products, not three.
 */
#if IS_COMPLEX
constant uchar moduli_less_one[MOST_MODULI] = {240, 232, 228, 220, 204, 196, 192, 180,
                                               172, 156, 148, 136, 112, 108, 100, 96,
                                               88,  72,  60,  52,  36,  28};
#else
constant uchar moduli_less_one[MOST_MODULI] = {255, 254, 252, 250, 246, 240, 238, 232, 228, 226,
                                               222, 216, 210, 198, 196, 192, 190, 180, 178, 172};
#endif

INLINE int modulus_at(int i) {
    return moduli_less_one[i] + 1;
}

/* Sums of lines within it stay clear of half the moduli's product. */
INLINE double radius_for(double product) {
    return sqrt(0.49 * product);
}

INLINE int centred(int x, int p) {
    return x > p / 2 ? x - p : x;
}

INLINE int inverse_of(int x, int p) {
    int y = 1;
    for (int product = x; product != 1 && y < p; y++)
        product += product + x < p ? x : x - p;
    return y;
}

INLINE int root_of_minus_one(int p) {
    int j = 1;
    while ((j * j + 1) % p && j < p)
        j++;
    return j;
}

/* 2^shift times the first `count` moduli, with `factor` in the place of that numbered `at`. */
INLINE void multiply_out(global whole *to, int shift, int count, int at, int factor) {
    int limbs[LIMBS];
    UNROLL
    for (int l = 0; l < LIMBS; l++)
        limbs[l] = l == shift / LIMB_BITS ? 1 << shift % LIMB_BITS : 0;
    NO_UNROLL
    for (int i = 0; i < count; i++) {
        int carry = 0;
        UNROLL
        for (int l = 0; l < LIMBS; l++) {
            carry += limbs[l] * (i == at ? factor : modulus_at(i));
            limbs[l] = carry & (1 << LIMB_BITS) - 1;
            carry >>= LIMB_BITS;
        }
    }
    UNROLL
    for (int l = 0; l < LIMBS; l++)
        to->limbs[l] = limbs[l];
}

/* A weight leaves 1 by its own modulus and 0 by the others. A complex one also turns the sum of a
 * pair of residues into the real part, or their difference into the imaginary one. */
INLINE void describe_modulus(global plan *the, int i, int shift) {
    int p = modulus_at(i), root = IS_COMPLEX ? root_of_minus_one(p) : 0;
    int others = PARTS;
    for (int other = 0; other < the->count; other++)
        others = other == i ? others : others * modulus_at(other) % p;
    NO_UNROLL
    for (int part = 0; part < PARTS; part++)
        multiply_out(&the->weights[i][part], shift, the->count, i,
                     inverse_of(part ? others * root % p : others, p));

    global residue_class *to = &the->classes[i];
    to->modulus = p;
    to->reciprocal = 1.0 / p;
    to->root = centred(root, p);
    for (int digit = 0, power = 1; digit < 5; digit++) {
        power = (power << DIGIT_BITS) % p;
        to->powers[digit] = centred(power, p);
    }
}

/* A work-item for each modulus, and one for their product. That is shifted to fill the limbs. */
kernel void tabulate(global plan *the) {
    OPEN_KERNEL();
    int i = get_global_id(0), count = the->count;
    for (int part = 0; part < PARTS && i < MOST_MODULI; part++)
        the->moduli[PARTS * i + part] = i < count ? modulus_at(i) : 0;
    double product = 1;
    for (int other = 0; other < count; other++)
        product *= modulus_at(other);
    int shift = LIMBS * LIMB_BITS - 1 - (int)((as_long(product) >> 52) - 1023);
    if (i < count) {
        describe_modulus(the, i, shift);
    } else if (i == MOST_MODULI) {
        multiply_out(&the->product, shift, count, -1, 0);
        the->shift = shift;
        the->radius = radius_for(product);
        the->unit = as_double((1023L - shift) << 52);
        the->reciprocal_top = as_double((1023L + (LIMBS - 2) * LIMB_BITS - shift) << 52) / product;
        the->gate = count > 0;
    }
}
