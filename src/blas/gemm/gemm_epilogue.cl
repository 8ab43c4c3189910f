/* The one epilogue: activation(alpha scale sum + beta old + bias), for a number or a vector.
 * ACTIVATION and SCALES are known when a GPU's kernel is built. A CPU's, which is slow to compile,
 * has -1 for the first and finds out. */

enum { NO_ACTIVATION, RELU, GELU, SILU };

/* What a row or a column contributes, or both. */
typedef struct {
    number scale, bias;
} terms;

/* These are of the tile's row or column i. */

INLINE number given_scale(const product *p, const tile *t, bool of_row, int i) {
#if FUSED
    global const char *scales = of_row ? t->row_scales : t->col_scales;
    long step = of_row ? p->row_scales.row_stride : p->col_scales.col_stride;
    if (SCALES && scales)
        return load_number(PRECISION, scales + ((of_row ? t->row : t->col) + i) * step);
#endif
    return (number)1;
}

#if FUSED
INLINE bool has_bias(const product *p, const tile *t, bool of_row) {
    return t->bias && p->bias_by_row == of_row;
}

INLINE global const char *bias_at(const product *p, const tile *t, bool of_row, int i) {
    return t->bias +
           (of_row ? (t->row + i) * p->bias.row_stride : (t->col + i) * p->bias.col_stride);
}
#endif

INLINE terms terms_of(const product *p, const tile *t, bool of_row, int i) {
    terms x = {given_scale(p, t, of_row, i), (number)0};
#if FUSED
    if (has_bias(p, t, of_row))
        x.bias = load_number(p->bias_type, bias_at(p, t, of_row, i));
#endif
    return x;
}

INLINE terms joined(terms row, terms col) {
    return (terms){row.scale * col.scale, row.bias + col.bias};
}

#if FUSED
#define OLD_LAYOUT(p) ((p)->old)
#define OLD_AT(p, t, i, j)                                                                         \
    ((t)->old + ((t)->row + (i)) * (p)->old.row_stride + ((t)->col + (j)) * (p)->old.col_stride)
#else
#define OLD_LAYOUT(p) ((p)->c)
#define OLD_AT(p, t, i, j) C_AT(p, t, i, j)
#endif
#define C_AT(p, t, i, j) ((t)->c + (i) * (p)->c.row_stride + (j) * (p)->c.col_stride)

/* x / (1 + 2^y). GELU, in its form with tanh, and SiLU are both of this kind. */
#if defined(CAPABILITY) && !IS_DOUBLE
#define DAMPED(x, y) damped(x, y)
#else
#define DAMPED(x, y) ((x) / (1 + exp2(y)))
#endif
#if IS_DOUBLE
#define LITERAL(x) x
#else
#define LITERAL(x) x##f
#endif

#if !FUSED || IS_COMPLEX
#define ACTIVATE(p, x)
#elif C_TYPE == 'i'
#define ACTIVATE(p, x) x = (p)->activation == RELU ? max(x, 0) : x
#else
#define ACTIVATE(p, x)                                                                             \
    switch (ACTIVATION < 0 ? (p)->activation : ACTIVATION) {                                       \
    case RELU: x = x < 0 ? (real)0 : x; break;                                                     \
    case GELU:                                                                                     \
        x = DAMPED(x, x * (LITERAL(-2.3022081981443249) - LITERAL(0.1029432395800235) * x * x));   \
        break;                                                                                     \
    case SILU: x = DAMPED(x, x * LITERAL(-1.4426950408889634));                                    \
    }
#endif

/* Sets x; `turned` is i times a value, as for SCALED. A zero beta must leave C unread, so `old` is
 * then zero. The activation must see a finished sum. */
#if FUSED
#define BASE(t, old, turned_old, bias) ADD_SCALED(bias, (t)->beta, old, turned_old)
#else
#define BASE(t, old, turned_old, bias) SCALED((t)->beta, old, turned_old)
#endif
#define EPILOGUE(x, p, t, sum, turned_sum, old, turned_old, scale, bias)                           \
    do {                                                                                           \
        x = SCALES ? (sum) * (scale) : (sum);                                                      \
        x = ADD_SCALED(BASE(t, old, turned_old, bias), (t)->alpha, x, turned_sum);                 \
        ACTIVATE(p, x);                                                                            \
    } while (0)

/* A Hermitian matrix's diagonal is read and written as real. */
INLINE number real_if(bool wanted, number x) {
#if IS_COMPLEX
    x.y = wanted ? 0 : x.y;
#endif
    return x;
}

INLINE number epilogue(const product *p, const tile *t, bool on_diagonal, total sum, number old,
                       terms more) {
#if RESIDUES
    /* The multiple of the modulus outweighs any sum of 2^16 products, and the result is centred. */
    uint middle = t->modulus / 2, raised = sum + (int)old + (t->modulus << 23) + middle;
    uint rest = raised - mul_hi(raised, t->reciprocal) * t->modulus;
    return (int)(min(rest, rest - t->modulus) - middle);
#endif
    old = real_if(on_diagonal, old);
    number x, value = sum;
    scalar turned_sum = times_i(value), turned_old = times_i(old);
    EPILOGUE(x, p, t, value, turned_sum, old, turned_old, more.scale, more.bias);
    return real_if(on_diagonal, x);
}

INLINE void store_number(global char *to, number x) {
    if (C_TYPE == 'i')
        *(global number_in_buffer *)to = x;
    else
        store_as(C_TYPE, to, x);
}

INLINE void update(const product *p, const tile *t, int i, int j, total sum) {
    bool on_diagonal = p->hermitian && t->row + i == t->col + j;
    number old = is_zero(t->beta) ? (number)0 : load_number(C_TYPE, OLD_AT(p, t, i, j));
    terms more = joined(terms_of(p, t, true, i), terms_of(p, t, false, j));
    store_number(C_AT(p, t, i, j), epilogue(p, t, on_diagonal, sum, old, more));
}

/* Delivers the sum for element (i, j) of the tile, if that is wanted. */
INLINE void finish(const product *p, const tile *t, int i, int j, total sum) {
    if (!is_wanted(p, t, i, j))
        return;
    if (p->parts > 1)
        t->sums[i + j * p->m] = sum;
    else
        update(p, t, i, j, sum);
}
