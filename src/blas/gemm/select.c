#include "blas/gemm/select.h"

#include "blas/gemm/dots.h"
#include "blas/gemm/planes.h"

#include <math.h>

#define DIRECT_BIT (UINT64_C(1) << MAX_TILES)
#define CPU_BIT (UINT64_C(2) << MAX_TILES)
#define DOTS_BIT (UINT64_C(4) << MAX_TILES)

enum { SMALL_TILE = 32 * 32 };
enum { KEEPING_SUMS = 8192 }; /* that fit a processor's registers beside runs along k */
enum { DIRECT_SIDE = 32, DIRECT_ELEMENTS = 256, DIRECT_LENGTH = 64, DIRECT_GROUP = 64 };
enum { DIRECT_BATCH = 1024, DIRECT_WORK = 1500 };

/* gemm_wgmma.cl's strip for 16 columns, and the order and the barriers of a stage. */
enum { STRIP_BYTES = 2560, ORDER_BYTES = 128, BARRIER_BYTES = 16 };

typedef struct {
    const device_facts *facts;
    const tuning *set;
    const gemm_product *product;
    const tile_list *list;
    uint64_t passed_over;
    gemm_model model;
} search;

/* Sums pass through the stages' memory, and may take more only where no group is crowded out. */
static bool fits(const search *s, gemm_candidate *c) {
    const gemm_tile *t = c->tile;
    const tile_rules *rules = &tile_kernels[t->kernel];
    int64_t limit = c->kernel->instructions ? s->facts->static_local_bytes : s->facts->local_bytes;
    c->group = tile_group(t);
    c->local_bytes = gemm_stage_bytes(t, s->product, &c->readings);
    c->rounds = 1;
    if (rules->feed == FEED_TENSOR) {
        c->local_bytes += (int64_t)t->n / 16 * STRIP_BYTES +
                          round_up((int64_t)t->stages * (ORDER_BYTES + BARRIER_BYTES), ORDER_BYTES);
    } else if (t->kernel != STAGED_FMA) {
        int64_t sums = (int64_t)(t->m + 4) * t->n * type_bytes(s->product->precision);
        int64_t room = max64(c->local_bytes, limit / t->resident);
        int64_t least_cols = max64(c->group / t->m, rules->lanes > 1 ? 16 : 1);
        while (sums / c->rounds > room && t->n / c->rounds > least_cols)
            c->rounds *= 2;
        c->local_bytes = max64(c->local_bytes, sums / c->rounds);
    }
    return c->group <= s->facts->max_group && c->local_bytes <= limit;
}

static gemm_estimate estimate(const search *s, const gemm_candidate *c, double rival) {
    if (c->tile->kernel == TENSOR_SPLIT)
        return (gemm_estimate){1, planes_nanoseconds(&s->model, c->tile)};
    const gemm_readings *r = &c->readings;
    double packing = r->packs ? gemm_packing_nanoseconds(&s->model, r->packs, r->packed_bytes) : 0;
    gemm_model model = s->model;
    model.a = r->a;
    model.b = r->b;
    gemm_tile t = *c->tile;
    if (gemm_keeps_layout(&t, s->product, r))
        t.resident = (int)min64(t.resident, max64(KEEPING_SUMS / (t.m * t.n * t.slices), 1));
    gemm_estimate e =
        gemm_estimate_of(&model, &t, s->product->room - r->packed_bytes, rival - packing);
    e.nanoseconds += packing;
    return e;
}

static bool is_allowed(const search *s, tile_kernel kernel) {
    const tile_rules *only = s->set->only;
    return !(gemm_tiled_kernels[kernel].instructions & ~s->facts->instructions) &&
           (!only || only == &tile_kernels[kernel] ||
            tiles_find(s->list, (tile_kernel)(only - tile_kernels)) < 0);
}

/* This goes backwards, so it meets each kernel's smallest tile first. One that hides behind its
 * launch ends the search, which would take longer than it saves. So does, on trial, the first tile
 * of a kernel that a tuning entry can set. */
static bool select_tile(const search *s, gemm_candidate *best) {
    const tile_list *list = s->list;
    gemm_candidate c = {0};
    bool usable = false;
    best->estimate.nanoseconds = INFINITY;
    for (int i = list->count - 1; i >= 0; i--) {
        tile_kernel kernel = list->at[i].kernel;
        bool is_smallest = i == list->count - 1 || list->at[i + 1].kernel != kernel;
        if (is_smallest)
            usable = is_allowed(s, kernel) && gemm_read(kernel, s->product, &c.readings);
        c.bit = UINT64_C(1) << i;
        c.kernel = &gemm_tiled_kernels[kernel];
        c.tile = &list->at[i];
        c.any_layout = is_smallest && kernel == STAGED_FMA && c.tile->m * c.tile->n <= SMALL_TILE;
        if (!usable || (s->passed_over & c.bit))
            continue;
        bool on_trial = s->set->on_trial && tile_kernels[kernel].feed != FEED_TENSOR &&
                        i == tiles_find(list, kernel);
        double rival = on_trial ? INFINITY : best->estimate.nanoseconds;
        c.estimate = estimate(s, &c, rival);
        if (c.estimate.nanoseconds >= rival || !fits(s, &c))
            continue;
        *best = c;
        bool is_brief = is_smallest && c.estimate.nanoseconds < s->set->profile.launch_ns;
        if (s->set->on_trial ? on_trial : is_brief)
            return true;
    }
    return isfinite(best->estimate.nanoseconds);
}

static bool select_direct(const search *s, gemm_candidate *best) {
    const clave_view *c = &s->product->c;
    if ((s->passed_over & DIRECT_BIT) || s->set->only || c->rows > DIRECT_SIDE ||
        c->cols > DIRECT_SIDE || c->rows * c->cols > DIRECT_ELEMENTS ||
        s->product->a.cols > DIRECT_LENGTH)
        return false;
    /* Where they fill the device, the largest of these do better in a tile that is no waste. */
    if (c->batch >= DIRECT_BATCH && c->rows * c->cols * s->product->a.cols > DIRECT_WORK &&
        select_tile(s, best) && best->tile->m * best->tile->n <= 2 * DIRECT_ELEMENTS)
        return true;
    *best = (gemm_candidate){DIRECT_BIT, &gemm_direct_kernel, .group = DIRECT_GROUP};
    return gemm_read(STAGED_FMA, s->product, &best->readings);
}

/* It alone reads a structure in place, since it packs its operands anyway. */
static bool select_cpu(const search *s, gemm_candidate *best) {
    *best = (gemm_candidate){CPU_BIT, &gemm_cpu_kernel, .group = 1};
    return !(s->passed_over & CPU_BIT) && !s->set->only && !s->facts->max_turns;
}

static bool select_dots(const search *s, gemm_candidate *best) {
    *best = (gemm_candidate){DOTS_BIT, &gemm_dots_kernel, .group = 1};
    return !(s->passed_over & DOTS_BIT) && !s->set->only && !s->set->on_trial &&
           gemm_dots_read(s->facts, s->product, &best->readings);
}

bool gemm_select(const device_facts *facts, const tuning *set, const gemm_product *product,
                 uint64_t passed_over, gemm_candidate *best) {
    clave_precision a = product->a.precision;
    int index = profile_index(a == product->b.precision ? a : product->precision);
    search s = {facts,       set,
                product,     &set->profile.tiles[index],
                passed_over, gemm_model_of(facts, set, product)};
    return (facts->path == PATH_CPU && (select_dots(&s, best) || select_cpu(&s, best))) ||
           select_direct(&s, best) || select_tile(&s, best) || select_cpu(&s, best);
}
