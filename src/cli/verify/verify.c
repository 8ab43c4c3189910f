/* From a tally to an error and its bound, for any routine. */
#include "cli/measure/parallel.h"
#include "cli/verify/tally.h"
#include "runtime/precision.h"

#include <float.h>

void tally_merge(tally *total, const tally *part) {
    parallel_lock();
    total->errors += part->errors;
    total->largest_error = fmax(total->largest_error, part->largest_error);
    total->values += part->values;
    total->powers += part->powers;
    total->count += part->count;
    parallel_unlock();
}

/* The relative L2 error, unless one entry stands further out than rounding would put it. Without
 * that, one wrong element of a large half-precision result would drown among the right ones. */
static double relative_error(const tally *t, clave_precision precision) {
    enum { SIGMAS = 6 };
    if (!isfinite(t->errors))
        return NAN;
    if (t->errors == 0)
        return 0;
    double underflow = precision == CLAVE_HALF ? 0x1p-14 : is_double(precision) ? DBL_MIN : FLT_MIN;
    double typical = fmax(sqrt(fmax(t->values, t->powers) / t->count), underflow);
    return fmax(sqrt(t->errors / t->count), sqrt(t->largest_error) / SIGMAS) / typical;
}

static int64_t tally_blas(const workload *w, int first_index, tally *t) {
    switch (w->c->routine->family) {
    case CLAVE_ROTG:
    case CLAVE_ROTMG: return tally_rotation(w, t);
    case CLAVE_DOT:
    case CLAVE_NRM2:
    case CLAVE_ASUM:
    case CLAVE_SUM:
    case CLAVE_AMAX:
    case CLAVE_AMIN:
    case CLAVE_MAX:
    case CLAVE_MIN: return tally_reduction(w, first_index, t);
    case CLAVE_GEMM:
    case CLAVE_CONVGEMM: return tally_product(w, t);
    default: return w->c->routine->level >= 2 ? tally_product(w, t) : tally_elementwise(w, t);
    }
}

verdict verify_values(workload *w, double scale, int first_index) {
    const bench_case *c = w->c;
    tally t = {0};
    /* Rounding errors add up as a random walk. The bounds are about ten times the usual error. */
    double roundings = 0;
    if (c->routine) {
        roundings = 8 + 2 * sqrt((double)tally_blas(w, first_index, &t));
    } else {
        tally_fft(w, scale, &t);
        roundings = 8 + 2 * log2(fft_points(c));
    }
    double bound = roundings * (is_double(c->precision) ? DBL_EPSILON : FLT_EPSILON);
    if (c->precision == CLAVE_HALF)
        bound += 1.5 * 0x1p-10; /* summed in float, and rounded once or twice */
    return (verdict){relative_error(&t, c->precision), bound};
}

double verify_bytes(const bench_case *c) {
    if (!c->routine) {
        int64_t longest = max64(c->fft.lengths[0], max64(c->fft.lengths[1], c->fft.lengths[2]));
        double lines = longest & (longest - 1) ? 14 : 3; /* a convolution pads up to fourfold */
        return (lines * (double)longest + (double)c->fft.batch) * sizeof(wide);
    }
    const clave_view *a = &c->operands[0].view;
    const clave_view *out = &c->operands[c->operand_count - 1].view;
    bool projects = c->routine->level >= 2;
    return projects ? (2 * (double)out->rows + (double)out->cols + (double)a->cols) * sizeof(term)
                    : 0;
}
