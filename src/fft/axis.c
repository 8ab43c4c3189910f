#include "fft/axis.h"

#include "base/error.h"
#include "base/integers.h"
#include "fft/split.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

int64_t fft_stride_among_lines(const fft_array *array, int axis) {
    for (int other = 0; other < FFT_AXES; other++)
        if (array->counts[other] > 1 && abs64(array->strides[other]) < abs64(array->strides[axis]))
            return abs64(array->strides[axis]);
    return 0;
}

clave_status fft_refuse_length(const fft_limits *limits, int64_t length) {
    return fail(CLAVE_UNSUPPORTED, "lengths",
                "%" PRId64 " bytes of local memory are too few for a length of %" PRId64,
                limits->local_bytes, length);
}

static void add_dimension(fft_pass *pass, int64_t count, int64_t load_step, int64_t store_step) {
    pass->dimensions[pass->dimension_count++] =
        (fft_dimension){.count = count, .step = {load_step, store_step}};
}

fft_pass *fft_add_pass(fft_planner *p, int64_t length, int64_t step, int64_t total) {
    fft_pass *pass = &p->schedule->passes[p->schedule->count++];
    fft_side side = {.step = step, .limit = total};
    *pass = (fft_pass){.axis = p->axis,
                       .length = length,
                       .size = fft_size_for(p->limits, length),
                       .whole = length == total,
                       .sides = {side, side}};
    if (pass->size != length) {
        pass->convolve = true;
        pass->sides[FFT_LOAD].chirp = pass->sides[FFT_STORE].chirp = !fft_by_rader(pass);
        pass->chirp_length = length;
        pass->factors[0] = pass->size;
    }
    add_dimension(pass, step, 1, 1);
    add_dimension(pass, total / (step * length), step * length, step * length);
    p->array.counts[p->axis] = total;
    memcpy(pass->counts, p->array.counts, sizeof pass->counts);
    return pass;
}

/* Decimation in time. The first pass reverses the order of the digits, so that the others, which
 * twiddle as they load, work in place. */
static void add_direct(fft_planner *p, const int64_t *factors, int64_t length) {
    int count = fft_factor_count(factors);
    fft_pass *first = fft_add_pass(p, factors[0], 1, length);
    first->sides[FFT_LOAD].step = length / factors[0];
    first->dimension_count = 0;
    first->moves = count > 1;
    for (int i = 1; i < count; i++) {
        int64_t step = fft_product(factors, i);
        add_dimension(first, factors[i], length / (step * factors[i]), step);
        fft_add_pass(p, factors[i], step, length)->sides[FFT_LOAD].twiddle = true;
    }
}

void fft_add_inward(fft_planner *p, const int64_t *factors) {
    int count = fft_factor_count(factors);
    for (int i = count - 1; i >= 0; i--)
        fft_add_pass(p, factors[i], fft_product(factors, i), fft_product(factors, count))
            ->sides[FFT_STORE]
            .twiddle = i > 0;
}

void fft_add_outward(fft_planner *p, const int64_t *factors, int first) {
    int count = fft_factor_count(factors);
    for (int i = first; i < count; i++)
        fft_add_pass(p, factors[i], fft_product(factors, i), fft_product(factors, count))
            ->sides[FFT_LOAD]
            .twiddle = i > 0;
}

/* Bluestein's method over several passes. */
static void add_chirped(fft_planner *p, const int64_t *factors, int64_t length) {
    fft_pass *first = &p->schedule->passes[p->schedule->count];
    fft_add_inward(p, factors);
    fft_last_pass(p)->convolve = true;
    fft_add_outward(p, factors, 1);
    fft_pass *ends[] = {first, fft_last_pass(p)};
    for (fft_pass *pass = first; pass <= ends[FFT_STORE]; pass++) {
        pass->chirp_length = length;
        memcpy(pass->factors, factors, sizeof pass->factors);
    }
    for (int side = FFT_LOAD; side <= FFT_STORE; side++) {
        ends[side]->sides[side].chirp = ends[side]->moves = true;
        ends[side]->sides[side].limit = length;
    }
}

/* Makes the latest pass store `count` positions. */
static void keep(fft_planner *p, int64_t count) {
    fft_pass *pass = fft_last_pass(p);
    pass->moves |= pass->sides[FFT_STORE].limit != count;
    pass->sides[FFT_STORE].limit = pass->counts[p->axis] = p->array.counts[p->axis] = count;
}

static clave_status add_complex(fft_planner *p, int64_t length) {
    int64_t lines = fft_array_elements(&p->array) / p->array.counts[p->axis];
    fft_split split =
        fft_choose_split(p->limits, length, lines, fft_stride_among_lines(&p->array, p->axis));
    if (!isfinite(split.cost))
        return fft_refuse_length(p->limits, length);
    (split.convolution ? add_chirped : add_direct)(p, split.factors, length);
    keep(p, length);
    return CLAVE_OK;
}

/* An even length is a complex transform of half as many pairs. An odd one is a complex transform
 * of its own length, with half of one side left out. */
static clave_status add_real(fft_planner *p, int64_t length, bool to_real) {
    bool even = length % 2 == 0;
    int64_t period = even ? length / 2 : length;
    fft_pass *first = &p->schedule->passes[p->schedule->count];
    clave_status status = add_complex(p, period);
    if (status != CLAVE_OK)
        return status;
    fft_pass *last = fft_last_pass(p);
    fft_side *reals = to_real ? &last->sides[FFT_STORE] : &first->sides[FFT_LOAD];
    reals->format = even ? FFT_PAIRED : FFT_REAL_ONLY;
    first->period = period;
    if (to_real) {
        first->symmetry = even ? FFT_UNFOLDED : FFT_MIRRORED;
        first->moves = true;
        return CLAVE_OK;
    }
    if (even && first == last && !fft_is_sliced(p->limits, period)) {
        last->fold = true;
    } else if (even) {
        last = fft_add_pass(p, 1, period + 1, period + 1);
        last->symmetry = FFT_FOLDED;
        last->period = period;
        last->moves = true;
    }
    p->schedule->scale *= even ? 0.5 : 1;
    keep(p, length / 2 + 1);
    return CLAVE_OK;
}

clave_status fft_add_core(fft_planner *p, fft_core core, int64_t length) {
    return core == FFT_BETWEEN_POINTS ? add_complex(p, length)
                                      : add_real(p, length, core == FFT_TO_REALS);
}

/* Terms that are all the elements in their own order need no picking, if a format pairs them so.
 * Others may lie in another line's part of the axis. */
static void set_terms(fft_pass *pass, fft_side *side, fft_terms terms, int64_t points, bool real) {
    bool pairs = terms.parts[0].slope == 2;
    bool in_order = terms.early.start == 0 && terms.early.slope == 1 && !terms.weighted &&
                    (terms.bend == 0 || terms.bend >= terms.count) && !terms.twist_order &&
                    (pairs || !terms.parts[1].slope) && terms.count == points * (1 + pairs);
    side->terms = in_order ? (fft_terms){.conjugate = terms.conjugate} : terms;
    pass->moves |= side->terms.count && !pass->whole;
    if (terms.count && real)
        side->format = in_order && pairs ? FFT_PAIRED : FFT_REAL_ONLY;
}

void fft_load_terms(fft_pass *pass, fft_terms terms, int64_t count, bool real) {
    fft_side *load = &pass->sides[FFT_LOAD];
    if (!terms.count && !real && pass->symmetry == FFT_PLAIN)
        load->limit = count;
    set_terms(pass, load, terms, load->limit + (pass->symmetry == FFT_UNFOLDED), real);
}

void fft_store_terms(fft_planner *p, fft_terms terms, int64_t count, bool real) {
    fft_pass *pass = fft_last_pass(p);
    fft_side *store = &pass->sides[FFT_STORE];
    if (!real)
        store->limit = count;
    set_terms(pass, store, terms, store->limit, real);
    pass->stores_reals = real;
    pass->counts[p->axis] = p->array.counts[p->axis] = count;
}
