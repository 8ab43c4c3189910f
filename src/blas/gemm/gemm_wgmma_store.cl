/* How a warp of gemm_wgmma.cl stores its 16 columns of a tile. Each lane holds pairs of sums that
 * run down two of them; a strip of local memory turns those into runs for C. */

#define SUMS (TILE_M / 2)
#define STRIP_WORDS (16 * 40)

#if C_BYTES == 1
typedef ushort pair_bits;
#elif C_BYTES == 2
typedef uint pair_bits;
#else
typedef uint2 pair_bits;
#endif

#if C_TYPE == 'i'
#define as_number as_int
#else
#define as_number as_float
#endif

INLINE pair_bits bits_of(const number *x) {
#if C_TYPE == 'o'
    return byte_pair(x[0], x[1]);
#elif C_TYPE == 'h'
    return half_pair(x[0], x[1]);
#elif C_TYPE == 'b'
    return bfloat_pair(x[0], x[1]);
#else
    return (uint2)(as_uint(x[0]), as_uint(x[1]));
#endif
}

INLINE number number_in(pair_bits bits, int e) {
#if C_TYPE == 'o'
    return (char)(bits >> 8 * e);
#elif C_TYPE == 'h'
    return e ? floats_of(bits).y : floats_of(bits).x;
#elif C_TYPE == 'b'
    return as_float(e ? bits & 0xffff0000 : bits << 16);
#else
    return as_number(e ? bits.y : bits.x);
#endif
}

/* Every 32nd row's, and the lane's columns'. They are read early, and a bias stays as it lay in
 * memory until it is needed: else each read would wait for the one before. */
typedef struct {
    terms rows[TILE_M / 32], cols[2];
} lane_terms;

INLINE terms read_terms(const product *p, const tile *t, bool of_row, int i) {
    terms x = {given_scale(p, t, of_row, i), 0};
#if FUSED
    global const char *bias = bias_at(p, t, of_row, i);
    x.bias = as_number(read_bits_if(has_bias(p, t, of_row), bias, BYTES_OF(p->bias_type) == 2));
#endif
    return x;
}

INLINE lane_terms read_lane_terms(const product *p, const tile *t, int col) {
    int lane = lane_anew();
    lane_terms x;
    UNROLL
    for (int i = 0; i < TILE_M / 32; i++)
        x.rows[i] = read_terms(p, t, true, min(32 * i + lane, t->rows - 1));
    UNROLL
    for (int j = 0; j < 2; j++)
        x.cols[j] = read_terms(p, t, false, min(col + 8 * j + lane / 4, t->cols - 1));
    return x;
}

INLINE void widen_biases(const product *p, lane_terms *x) {
#if FUSED && C_TYPE != 'i'
    UNROLL
    for (int i = -2; i < TILE_M / 32; i++) {
        float *bias = i < 0 ? &x->cols[i + 2].bias : &x->rows[i].bias;
        uint bits = as_uint(*bias);
        *bias = p->bias_type == 'h' ? floats_of(bits).x
                                    : as_float(p->bias_type == 'b' ? bits << 16 : bits);
    }
#endif
}

/* Of the row that is `within` past `first`, a multiple of 8. */
INLINE terms row_terms(const lane_terms *x, int first, int within) {
    terms held = x->rows[first / 32];
    if (SCALES)
        held.scale = as_number(from_lane(as_uint(held.scale), first % 32 + within));
    if (FUSED)
        held.bias = as_number(from_lane(as_uint(held.bias), first % 32 + within));
    return held;
}

INLINE bool has_runs(global const char *data, layout x) {
    return x.row_stride == C_BYTES && ((size_t)data | x.col_stride) % 16 == 0;
}

/* Whether the tile goes to C in runs of 16 bytes, with no element to be tested. */
INLINE bool goes_in_runs(const product *p, const tile *t) {
    bool off_diagonal = !p->triangle || t->row >= t->col + TILE_N || t->col >= t->row + TILE_M;
    return off_diagonal && p->parts == 1 && t->rows * C_BYTES % 16 == 0 && has_runs(t->c, p->c) &&
           (is_zero(t->beta) || has_runs(OLD_AT(p, t, 0, 0), OLD_LAYOUT(p)));
}

#define NO_OLD (number)(FUSED ? -0.0f : 0) /* the first adds to a bias for nothing */

/* The usual case: 128 bytes of each column at a time. */
INLINE void store_runs(const product *p, tile t, local uint *strip, int col, const total *sum,
                       const lane_terms *more, bool reads_old) {
    enum { ROWS = 128 / C_BYTES, PITCH = C_BYTES == 4 ? 40 : 36 };
    int lane = get_local_id(0) % 32;
    int run_row = lane % 8 * (16 / C_BYTES), pair_row = lane % 4 * 2;
    global char *c = t.c + lane % 8 * 16 + (col + lane / 8) * p->c.col_stride;
    global const char *pairs = OLD_AT(p, &t, pair_row, col + lane / 4);
    t.beta = reads_old ? t.beta : 0;
    UNROLL
    for (int row = 0; row < TILE_M; row += ROWS) {
        pair_bits old[ROWS / 4];
        UNROLL
        for (int i = 0; i < ROWS / 4; i++) {
            old[i] = 0;
            if (reads_old && row + i / 2 * 8 + pair_row < t.rows &&
                col + i % 2 * 8 + lane / 4 < t.cols)
                old[i] = *(global pair_bits *)(pairs + (row + i / 2 * 8) * C_BYTES +
                                               i % 2 * 8 * OLD_LAYOUT(p).col_stride);
        }
        sync_warp();
        UNROLL
        for (int i = 0; i < ROWS / 4; i += 2) {
            if (row + 4 * i >= TILE_M)
                continue;
            terms rows[2] = {row_terms(more, row + 4 * i, pair_row),
                             row_terms(more, row + 4 * i, pair_row + 1)};
            UNROLL
            for (int j = 0; j < 2; j++) {
                number x[2];
                UNROLL
                for (int e = 0; e < 2; e++)
                    x[e] = epilogue(p, &t, false, sum[row / 2 + 2 * (i + j) + e],
                                    reads_old ? number_in(old[i + j], e) : NO_OLD,
                                    joined(rows[e], more->cols[j]));
                ((local pair_bits *)(strip + (8 * j + lane / 4) * PITCH))[2 * i + lane % 4] =
                    bits_of(x);
            }
        }
        sync_warp();
        UNROLL
        for (int j = 0; j < 16; j += 4)
            if (row + run_row < t.rows && col + j + lane / 8 < t.cols)
                *(global uint4 *)(c + row * C_BYTES + j * p->c.col_stride) =
                    *(local uint4 *)&strip[lane % 8 * 4 + (j + lane / 8) * PITCH];
    }
}

/* Every other case, 32 rows at a time. Registers take no variable index, so each turn passes over
 * all the sums and writes its own. */
INLINE void store_any(const product *p, const tile *t, local total *strip, int col,
                      const total *sum) {
    enum { PITCH = 40 };
    int lane = lane_anew();
    uint to = local_address(strip + lane % 4 * 2 + lane / 4 * PITCH);
    NO_UNROLL
    for (int row = 0; row < t->rows; row += 32) {
        sync_warp();
        UNROLL
        for (int i = 0; i < SUMS / 2; i++)
            store_pair_if(i / 8 * 32 == row, to + (i / 2 % 4 * 8 + i % 2 * 8 * PITCH) * 4,
                          as_uint(sum[2 * i]), as_uint(sum[2 * i + 1]));
        sync_warp();
        drain(p, t, strip + lane, PITCH, row + lane, col, 1, 16);
    }
}

INLINE void store_sums(const product *p, const tile *t, bool in_runs, local uint *strip, int col,
                       const total *sum, const lane_terms *more) {
    if (!in_runs)
        store_any(p, t, (local total *)strip, col, sum);
    else if (is_zero(t->beta))
        store_runs(p, *t, strip, col, sum, more, false);
    else
        store_runs(p, *t, strip, col, sum, more, true);
}
