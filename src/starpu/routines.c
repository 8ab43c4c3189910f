/* The public routines: each checks its operands with all ranks, and becomes one or more sweeps. */
#include "base/hash.h"
#include "base/precision.h"
#include "starpu/faults.h"
#include "starpu/sweep.h"
#include "starpu/task.h"
#include "starpu/world.h"

#include <inttypes.h>

enum {
    GENERAL = 1 << CLAVE_GENERAL,
    MIRRORED = 1 << CLAVE_SYMMETRIC | 1 << CLAVE_HERMITIAN,
    TRIANGULAR = 1 << CLAVE_TRIANGULAR,
    POSITIVE = MIRRORED | 1 << 4,
    WRITTEN = 1 << 5
};

typedef struct {
    const char *name;
    clave_starpu_matrix *view;
    unsigned rules;
} operand;

typedef struct {
    const char *routine;
    clave_scalar scalars[2];
    operand operands[3];
    clave_starpu_call call;
    clave_starpu_usage usage;
} request;

static const clave_scalar one = {1, 0};

static bool check_structure(const operand *o) {
    const clave_starpu_matrix *m = o->view;
    bool is_complex_symmetric =
        m->structure == CLAVE_SYMMETRIC && is_complex(m->store->layout.precision);
    if ((unsigned)m->structure > CLAVE_TRIANGULAR || !(o->rules & 1U << m->structure) ||
        ((o->rules & POSITIVE) == POSITIVE && is_complex_symmetric))
        return fault(CLAVE_BAD_VALUE, "%s must be %s", o->name,
                     o->rules & GENERAL                  ? "general"
                     : o->rules & TRIANGULAR             ? "triangular"
                     : (o->rules & POSITIVE) == POSITIVE ? "Hermitian, or real and symmetric"
                                                         : "symmetric or Hermitian");
    if (m->structure == CLAVE_GENERAL)
        return true;
    return ((unsigned)m->uplo <= CLAVE_UPPER ||
            fault(CLAVE_BAD_VALUE, "the uplo of %s is neither lower nor upper", o->name)) &&
           (rows_of(m) == cols_of(m) || fault(CLAVE_BAD_SIZE, "%s must be square", o->name));
}

static bool check_operand(const request *r, const operand *o) {
    clave_starpu_matrix *m = o->view;
    if (!m->store)
        return fault(CLAVE_BAD_BUFFER, "%s has no tiles: clave_starpu_create makes them", o->name);
    if (m->store->rank_count != world.count)
        return fault(CLAVE_BAD_BUFFER, "%s was made for another number of ranks", o->name);
    const clave_starpu_layout *own = &m->store->layout,
                              *first = &r->operands[0].view->store->layout;
    if (own->precision != first->precision)
        return fault(CLAVE_BAD_VALUE, "%s has precision %c, but A has %c", o->name, own->precision,
                     first->precision);
    if (own->tile != first->tile)
        return fault(CLAVE_BAD_SIZE, "%s has tiles of %" PRId64 ", but A of %" PRId64, o->name,
                     own->tile, first->tile);
    m->conjugate &= is_complex(own->precision);
    if (o->rules & WRITTEN && m->conjugate)
        return fault(CLAVE_BAD_VALUE, "%s is written, so it cannot be conjugated", o->name);
    for (const operand *other = r->operands; o->rules & WRITTEN && other < o; other++)
        if (other->view->store == m->store)
            return fault(CLAVE_BAD_BUFFER, "%s is written, so it cannot be %s too", o->name,
                         other->name);
    return RESERVED_IS_ZERO(o->name, *m) && check_structure(o);
}

/* The checks that this rank can make alone, but for sizes. */
static bool begin(request *r, const clave_starpu_call *call) {
    r->call = call ? *call : (clave_starpu_call){0};
    r->call.usage = &r->usage;
    bool ok = engine_is_running() && RESERVED_IS_ZERO("the call", r->call);
    for (int i = 0; ok && i < 3 && r->operands[i].view; i++)
        ok = check_operand(r, &r->operands[i]);
    for (int i = 0; ok && i < 2; i++)
        if (!is_complex(r->operands[0].view->store->layout.precision))
            r->scalars[i].im = 0;
    return ok;
}

static bool has_shape(const char *name, const clave_starpu_matrix *m, int64_t rows, int64_t cols) {
    return (rows_of(m) == rows && cols_of(m) == cols) ||
           fault(CLAVE_BAD_SIZE, "%s is %" PRId64 " by %" PRId64 ", not %" PRId64 " by %" PRId64,
                 name, rows_of(m), cols_of(m), rows, cols);
}

/* Ranks that walked different tasks would wait for each other for ever. */
static bool all_agree(const request *r, bool is_sound) {
    uint64_t digest = hash_bytes(hash_text(HASH_START, r->routine), r->scalars, sizeof r->scalars);
    for (int i = 0; is_sound && i < 3 && r->operands[i].view; i++) {
        const clave_starpu_matrix *m = r->operands[i].view;
        const int64_t facts[] = {m->transposed,    m->conjugate,
                                 m->unit_diagonal, m->structure,
                                 m->uplo,          m->store == r->operands[0].view->store};
        digest = digest_layout(digest_facts(digest, facts, COUNT(facts)), &m->store->layout);
    }
    return world_agrees(digest) && is_sound;
}

static clave_status end(request *r, const clave_starpu_call *call) {
    if (has_fault())
        return faults_report(r->routine);
    clave_starpu_usage *usage = &r->usage;
    usage->host_bytes = pool_bytes(&engine.landings);
    usage->pinned = pool_is_pinned(&engine.landings);
    for (int i = 0; i < 3 && r->operands[i].view; i++) {
        const tile_store *store = r->operands[i].view->store;
        usage->host_bytes += i > 0 && store == r->operands[0].view->store ? 0 : store->local_bytes;
        usage->pinned &= store_is_pinned(store);
    }
    if (call && call->usage)
        *call->usage = *usage;
    if (call && call->progress)
        call->progress(1, call->context);
    return CLAVE_OK;
}

/* The sweeps ----------------------------------------------------------------------------------- */

static bool is_zero(clave_scalar x) {
    return x.re == 0 && x.im == 0;
}

static clave_starpu_matrix adjoint(clave_starpu_matrix m) {
    return clave_starpu_conjugated(clave_starpu_transposed(m));
}

static bool multiply(const request *r, sweep s) {
    s.kind = SWEEP_PRODUCT;
    s.to = 1;
    if (!is_zero(s.alpha) && cols_of(&s.a) > 0)
        return sweep_run(&s, &r->call);
    s.a.store = s.b.store = NULL;
    return is_zero((clave_scalar){s.beta.re - 1, s.beta.im}) || sweep_run(&s, &r->call);
}

static bool solve(const request *r, clave_scalar alpha, clave_starpu_matrix a,
                  clave_starpu_matrix b, double from, double to) {
    return sweep_run(&(sweep){SWEEP_SOLVE, alpha, one, a, b, b, from, to}, &r->call);
}

static clave_starpu_matrix factor_in(clave_starpu_matrix a) {
    a.structure = CLAVE_TRIANGULAR;
    a.unit_diagonal = false;
    return a;
}

/* The transpose of a Hermitian matrix is Hermitian too, and its factor is the transpose of U. */
static bool factor(const request *r, clave_starpu_matrix a, int64_t *info, double to) {
    a = a.uplo == CLAVE_UPPER ? clave_starpu_transposed(a) : a;
    int64_t count = a.store->down + 1;
    verdicts_begin(count);
    sweep s = {SWEEP_FACTOR, one, one, factor_in(a), adjoint(factor_in(a)), a, 0, to};
    bool ok = sweep_run(&s, &r->call);
    int64_t first = verdicts_end(count, a.store->layout.tile);
    if (!ok || !world_agrees(0))
        return false;
    world_least(&first, 1);
    *info = first == INT64_MAX ? 0 : first;
    return true;
}

static bool solve_twice(const request *r, clave_starpu_matrix a, clave_starpu_matrix b,
                        double from) {
    clave_starpu_matrix lower = a.uplo == CLAVE_UPPER ? adjoint(factor_in(a)) : factor_in(a);
    double half = (from + 1) / 2;
    return solve(r, one, lower, b, from, half) && solve(r, one, adjoint(lower), b, half, 1);
}

static bool has_info(const int64_t *info) {
    return info || fault(CLAVE_BAD_VALUE, "info is NULL");
}

/* The routines --------------------------------------------------------------------------------- */

clave_status clave_starpu_gemm(const clave_starpu_call *call, clave_scalar alpha,
                               clave_starpu_matrix a, clave_starpu_matrix b, clave_scalar beta,
                               clave_starpu_matrix c) {
    request r = {
        .routine = __func__,
        .scalars = {alpha, beta},
        .operands = {{"A", &a, GENERAL}, {"B", &b, GENERAL}, {"C", &c, GENERAL | WRITTEN}}};
    if (all_agree(&r, begin(&r, call) && has_shape("B", &b, cols_of(&a), cols_of(&b)) &&
                          has_shape("C", &c, rows_of(&a), cols_of(&b))))
        multiply(&r, (sweep){.alpha = r.scalars[0], .beta = r.scalars[1], .a = a, .b = b, .c = c});
    return end(&r, call);
}

clave_status clave_starpu_syrk(const clave_starpu_call *call, clave_scalar alpha,
                               clave_starpu_matrix a, clave_scalar beta, clave_starpu_matrix c) {
    bool is_hermitian = c.structure == CLAVE_HERMITIAN;
    if (is_hermitian)
        alpha.im = beta.im = 0;
    request r = {.routine = __func__,
                 .scalars = {alpha, beta},
                 .operands = {{"A", &a, GENERAL}, {"C", &c, MIRRORED | WRITTEN}}};
    if (all_agree(&r, begin(&r, call) && has_shape("C", &c, rows_of(&a), rows_of(&a)))) {
        if (c.uplo == CLAVE_UPPER) {
            c = clave_starpu_transposed(c);
            a = is_hermitian ? clave_starpu_conjugated(a) : a;
        }
        clave_starpu_matrix b = is_hermitian ? adjoint(a) : clave_starpu_transposed(a);
        multiply(&r, (sweep){.alpha = r.scalars[0], .beta = r.scalars[1], .a = a, .b = b, .c = c});
    }
    return end(&r, call);
}

clave_status clave_starpu_trsm(const clave_starpu_call *call, clave_scalar alpha,
                               clave_starpu_matrix a, clave_starpu_matrix b) {
    request r = {.routine = __func__,
                 .scalars = {alpha},
                 .operands = {{"A", &a, TRIANGULAR}, {"B", &b, GENERAL | WRITTEN}}};
    if (all_agree(&r, begin(&r, call) && has_shape("B", &b, rows_of(&a), cols_of(&b)))) {
        if (is_zero(r.scalars[0]))
            multiply(&r, (sweep){.c = b});
        else
            solve(&r, r.scalars[0], a, b, 0, 1);
    }
    return end(&r, call);
}

clave_status clave_starpu_potrf(const clave_starpu_call *call, clave_starpu_matrix a,
                                int64_t *info) {
    request r = {.routine = __func__, .operands = {{"A", &a, POSITIVE | WRITTEN}}};
    if (all_agree(&r, begin(&r, call) && has_info(info)))
        factor(&r, a, info, 1);
    return end(&r, call);
}

clave_status clave_starpu_potrs(const clave_starpu_call *call, clave_starpu_matrix a,
                                clave_starpu_matrix b) {
    request r = {.routine = __func__,
                 .operands = {{"A", &a, POSITIVE}, {"B", &b, GENERAL | WRITTEN}}};
    if (all_agree(&r, begin(&r, call) && has_shape("B", &b, rows_of(&a), cols_of(&b))))
        solve_twice(&r, a, b, 0);
    return end(&r, call);
}

clave_status clave_starpu_posv(const clave_starpu_call *call, clave_starpu_matrix a,
                               clave_starpu_matrix b, int64_t *info) {
    request r = {.routine = __func__,
                 .operands = {{"A", &a, POSITIVE | WRITTEN}, {"B", &b, GENERAL | WRITTEN}}};
    if (all_agree(&r, begin(&r, call) && has_shape("B", &b, rows_of(&a), cols_of(&b)) &&
                          has_info(info))) {
        double share = (double)rows_of(&a) / (double)max64(rows_of(&a) + 6 * cols_of(&b), 1);
        if (factor(&r, a, info, share) && *info == 0)
            solve_twice(&r, a, b, share);
    }
    return end(&r, call);
}
