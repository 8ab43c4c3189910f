/* Sums of products of wides on a CPU. A complex factor comes as its real and its imaginary part,
 * each in both places of a number, and their products are summed apart. So a loop needs no shuffle
 * for each product, and its two chains do not wait for each other. Real numbers use `re` alone. */

typedef struct {
    wide re, im;
} parted;

INLINE parted parts_of(wide x) {
    parted parts = {x, x};
#if IS_COMPLEX
    parts.re.odd = x.even;
    parts.im.even = x.odd;
#endif
    return parts;
}

/* Read part by part, it is broadcast straight from memory. */
INLINE parted spread_parts(global const stored *x) {
#if IS_COMPLEX
    global const real *parts = (global const real *)x;
    return (parted){(wide)parts[0], (wide)parts[1]};
#else
    return parts_of((wide)load(x, 0));
#endif
}

INLINE parted begin_parted(wide sum) {
    return (parted){sum, -WIDE_ZERO};
}

INLINE parted add_parted(parted sum, wide a, parted factor) {
    return (parted){a * factor.re + sum.re, IS_COMPLEX ? a * factor.im + sum.im : sum.im};
}

/* The sum; or what it would be, had the factors been conjugated. */
INLINE wide joined(parted sum, bool conjugates) {
#if IS_COMPLEX
    wide crossed;
    crossed.even = sum.im.odd;
    crossed.odd = sum.im.even;
    real sign = conjugates ? -1 : 1;
    return crossed * spread((scalar)(-sign, sign)) + sum.re;
#else
    return sum.re;
#endif
}
