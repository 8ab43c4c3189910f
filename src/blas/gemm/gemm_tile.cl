/* What every GEMM kernel shares: its arguments, and the map from a group to its tile of C and its
 * range of k. The product is C = alpha A B' + beta C: both operands are (outer, k).
 *
 * A_TYPE, B_TYPE and C_TYPE name the matrices' types, and PRECISION that of the arithmetic. Offsets
 * and strides count bytes. FUSED adds the rest of clave_matmul's epilogue.
 *
 * With RESIDUES, C takes each sum of int8 products, plus its old value unless beta is 0, modulo a
 * number up to 256. In place of items, each member has a uint after the first: its modulus, or 0 to
 * be left out. */

#ifndef RESIDUES
#define RESIDUES 0
#endif

/* A row, a column or a step of k. */
#ifdef COUNTS_IN_INTS
typedef int coordinate;
typedef int2 coordinates;
#else
typedef long coordinate;
typedef long2 coordinates;
#endif

#define A_BYTES BYTES_OF(A_TYPE)
#define B_BYTES BYTES_OF(B_TYPE)
#define C_BYTES BYTES_OF(C_TYPE)
#define IS_INTEGER (A_TYPE == 'o')

/* A sum of products; and what the epilogue makes of it. */
#if IS_INTEGER
typedef int total;
#else
typedef scalar total;
#endif
#if C_TYPE == 'i'
typedef int number;
#else
typedef scalar number;
#endif
typedef number IN_BUFFER number_in_buffer;

INLINE number load_number(int type, global const char *from) {
    if (C_TYPE == 'i')
        return *(global const number_in_buffer *)from;
    return load_as(type, from);
}

typedef struct {
    long offset, outer_stride, k_stride, batch_stride;
    long conjugate;
    long clip; /* zero above the diagonal (1), below it (-1), or neither */
} operand;

typedef struct {
    long offset, row_stride, col_stride, batch_stride;
} layout;

typedef struct {
    long m, n, k;
    operand a, b;
    layout c;
    long triangle; /* of C: lower (1), upper (-1), or all */
    long hermitian;
    long tiles_m, tiles_n, parts, part_length;
    long tiles, tiles_a_square; /* that are numbered; and 0 unless they cover a triangle alone */
    long first_member, members; /* of the batch, in this launch */
#if FUSED
    layout old, bias, row_scales, col_scales;
    long alpha_offset, beta_offset;
    long bias_type, bias_by_row, activation;
#endif
} product;

typedef struct {
    long offsets[4];
    scalar alpha __attribute__((aligned(16)));
    scalar beta __attribute__((aligned(16)));
} batch_item;

/* `sums` is null unless k is cut into parts, and then takes their results. `old` stands for C where
 * that is read. It and `items` may be null, as may those after it. */
#if FUSED
#define FUSED_BUFFERS(each)                                                                        \
    each(old) each(bias) each(row_scales) each(col_scales) each(alpha_at) each(beta_at)
#else
#define FUSED_BUFFERS(each)
#endif
#define DECLARED(name) , global const char *name
#define PASSED(name) , name
#define GEMM_ARGUMENTS                                                                             \
    const product p, scalar alpha, scalar beta, global const char *a, global const char *b,        \
        global char *c, global const batch_item *items, global total *sums FUSED_BUFFERS(DECLARED)
#define ONE_MORE(name) +1
#define GEMM_ARGUMENT_COUNT (8 FUSED_BUFFERS(ONE_MORE))

typedef struct {
    coordinate row, col;        /* the first element, in C */
    int rows, cols;             /* fewer than a full tile's at C's edges */
    coordinate first_k, length; /* its range of k */
    number alpha, beta;
    global const char *a, *b; /* at the tile's first outer index and first k */
    global char *c;           /* at its first element, and so is: */
    global total *sums;
#if FUSED
    global const char *old, *bias, *row_scales, *col_scales; /* at the member's first element */
#elif RESIDUES
    uint modulus, reciprocal; /* the second is times 2^32 */
#endif
} tile;

INLINE global const char *member_of(global const char *data, layout x, long member) {
    return data ? data + x.offset + member * x.batch_stride : 0;
}

/* All of one member of the batch, as a tile whose sizes are still to be set. */
INLINE tile member_tile(GEMM_ARGUMENTS, long member) {
    tile t = {.alpha = alpha, .beta = beta};
    t.a = a + p.a.offset + member * p.a.batch_stride;
    t.b = b + p.b.offset + member * p.b.batch_stride;
    t.c = c + p.c.offset + member * p.c.batch_stride;
    t.sums = sums + (p.parts > 1 ? member * p.parts * p.m * p.n : 0);
#if FUSED
    t.old = member_of(old, p.old, member);
    t.bias = member_of(bias, p.bias, member);
    t.row_scales = member_of(row_scales, p.row_scales, member);
    t.col_scales = member_of(col_scales, p.col_scales, member);
    if (alpha_at)
        t.alpha = load_number(PRECISION, alpha_at + p.alpha_offset);
    if (beta_at)
        t.beta = load_number(PRECISION, beta_at + p.beta_offset);
#elif RESIDUES
    t.modulus = ((global const uint *)items)[1 + member];
    t.reciprocal = UINT_MAX / max(t.modulus, 1u);
    t.alpha = t.modulus != 0;
#else
    if (items) {
        t.alpha = items[member].alpha;
        t.beta = items[member].beta;
        t.a += items[member].offsets[0];
        t.b += items[member].offsets[1];
        t.c += items[member].offsets[2];
    }
#endif
    return t;
}

#define PASSED_ARGUMENTS p, alpha, beta, a, b, c, items, sums FUSED_BUFFERS(PASSED)
#define MEMBER_TILE(member) member_tile(PASSED_ARGUMENTS, member)

/* Tiles are numbered in bands of rows, so that those that run together share operands in the cache.
 * With a triangular operand, the ones with the longest sums come first. */
INLINE uint2 tile_position(const product *p, uint index) {
    uint down = p->tiles_m;
    uint across = p->tiles_n;
    uint band = p->b.clip ? down : p->a.clip ? min(down, 2u) : min(down, 8u);
    uint first = index < band * across ? 0 : index / (band * across) * band;
    uint within = index - first * across;
    uint height = min(band, down - first);
    uint2 at = (uint2)(first + within % height, within / height);
    return (uint2)(p->a.clip > 0 ? down - 1 - at.x : at.x,
                   p->b.clip > 0 ? across - 1 - at.y : at.y);
}

/* A triangle is numbered in squares, of one or more tiles each. Groups with nothing to do would
 * leave the others unevenly spread over the device. */
INLINE uint2 triangle_position(const product *p, uint index, bool tall_tiles) {
    uint each = p->tiles_a_square;
    uint square = index / each;
    uint line = (uint)sqrt(2.0f * square);
    line -= (ulong)line * (line + 1) / 2 > square;
    uint2 at = (uint2)(line, square - (uint)((ulong)line * (line + 1) / 2));
    at = p->triangle > 0 ? at : at.yx;
    return tall_tiles ? (uint2)(at.x, at.y * each + index % each)
                      : (uint2)(at.x * each + index % each, at.y);
}

INLINE coordinates clip_range(coordinates range, int clip, coordinate first, int count, int step) {
    if (clip > 0)
        range.y = min(range.y, first + count);
    if (clip < 0)
        range.x = max(range.x, first / step * step);
    return range;
}

/* Narrows a member's tile to the one numbered `index`, in one part of k; `size` is (m, n, k).
 * False where that tile misses C, or C's triangle. */
INLINE bool narrow_tile(const product *p, tile *t, uint index, coordinate part, int3 size) {
    uint2 at =
        p->tiles_a_square ? triangle_position(p, index, size.x > size.y) : tile_position(p, index);
    t->row = (coordinate)at.x * size.x;
    t->col = (coordinate)at.y * size.y;
    t->rows =
        RESIDUES && is_zero(t->alpha) ? 0 : min((coordinate)p->m - t->row, (coordinate)size.x);
    t->cols = min((coordinate)p->n - t->col, (coordinate)size.y);

    coordinate each = p->part_length;
    coordinates range = (coordinates)(part * each, min((coordinate)p->k, (part + 1) * each));
    range = clip_range(range, p->a.clip, t->row, t->rows, size.z);
    range = clip_range(range, p->b.clip, t->col, t->cols, size.z);
    t->first_k = range.x;
    t->length = is_zero(t->alpha) ? 0 : max(range.y - range.x, (coordinate)0);
    t->a += t->row * p->a.outer_stride + range.x * p->a.k_stride;
    t->b += t->col * p->b.outer_stride + range.x * p->b.k_stride;
    t->c += t->row * p->c.row_stride + t->col * p->c.col_stride;
    if (p->parts > 1)
        t->sums += t->row + (t->col + part * p->n) * p->m;
    if (t->rows <= 0 || t->cols <= 0)
        return false;
    return p->triangle > 0 ? t->row + t->rows > t->col : !p->triangle || t->col + t->cols > t->row;
}

/* Whether element (i, j) of the tile is to be written. */
INLINE bool is_wanted(const product *p, const tile *t, int i, int j) {
    return i < t->rows && j < t->cols && (t->row + i - t->col - j) * p->triangle >= 0;
}
