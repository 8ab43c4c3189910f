#include "starpu/sweep.h"

#include "starpu/faults.h"
#include "starpu/flow.h"
#include "starpu/sizes.h"
#include "starpu/world.h"

#include <inttypes.h>

enum { DOWN, ACROSS };

/* One tile of the output, and one of each factor for this step and for the next. */
enum { FEWEST_SLOTS = 5 };
enum { LEAST_WINDOW = 64, MOST_WINDOW = 8192 };

/* Each pair is for the output's two directions. */
typedef struct {
    const sweep *s;
    const clave_starpu_call *call;
    flow *flow;
    int64_t tiles[2], inner; /* the latter: of a product's k */
    int64_t grid[2];         /* of ranks */
    int64_t spread[2];       /* of all their devices */
    int device_axis;         /* along which a rank's devices take turns */
    int64_t block[2];        /* the tiles on one device */
    int64_t slot_bytes, slots;
} plan;

static bool is_triangle(const plan *p) {
    return p->s->c.structure != CLAVE_GENERAL;
}

/* The products in a tile's sum. */
static int64_t depth_of(const plan *p, int64_t i, int64_t j) {
    return p->s->kind == SWEEP_PRODUCT ? p->inner : p->s->kind == SWEEP_SOLVE ? i : j;
}

/* An upper triangle is solved from its end. */
static int64_t in_order(const plan *p, int64_t i) {
    return p->s->kind == SWEEP_SOLVE && p->s->a.uplo == CLAVE_UPPER ? p->tiles[DOWN] - 1 - i : i;
}

/* The tiles that are closed first go first, for others wait for them, and a diagonal one before
 * its panel. A lone device waits for nobody, and does best in the order of its uploads. */
static void submit(const plan *p, tile_task *task, int64_t i, int64_t j) {
    int64_t turn = (p->device_axis == DOWN ? i : j) / p->grid[p->device_axis];
    task->math = p->call->math;
    bool others_wait = p->s->kind != SWEEP_PRODUCT && p->spread[DOWN] * p->spread[ACROSS] > 1;
    int64_t due = 2 * depth_of(p, i, j) + !(is_triangle(p) && i == j);
    flow_task(p->flow, task, (int)(turn % engine.common.devices), others_wait ? due : IN_TURN);
}

static void update(const plan *p, int64_t i, int64_t j, int64_t k) {
    const sweep *s = p->s;
    const clave_scalar one = {1, 0}, minus_one = {-1, 0};
    clave_scalar first_beta = s->kind == SWEEP_SOLVE ? s->alpha : s->beta;
    int64_t row = in_order(p, i), inner = in_order(p, k);
    tile_task task = {.kind = is_triangle(p) && i == j ? TASK_SYRK : TASK_GEMM,
                      .alpha = s->kind == SWEEP_PRODUCT ? s->alpha : minus_one,
                      .beta = k == 0 ? first_beta : one,
                      .operands = {{s->c, row, j}, {s->a, row, inner}, {s->b, inner, j}}};
    submit(p, &task, i, j);
}

static void close_tile(const plan *p, int64_t i, int64_t j) {
    const sweep *s = p->s;
    int64_t row = in_order(p, i);
    const tile_operand output = {s->c, row, j};
    tile_task task = {.kind = TASK_TRSM, .alpha = {1, 0}, .beta = s->beta, .operands = {output}};
    if (s->kind == SWEEP_PRODUCT)
        task.kind = TASK_SCALE;
    else if (s->kind == SWEEP_SOLVE) {
        task.alpha = i == 0 ? s->alpha : task.alpha;
        task.operands[1] = (tile_operand){s->a, row, row};
    } else if (i == j)
        task.kind = TASK_CHOLESKY;
    else { /* X L' = C is conjugate(L) transpose(X) = transpose(C) */
        task.operands[0] = (tile_operand){clave_starpu_transposed(s->c), j, i};
        task.operands[1] = (tile_operand){clave_starpu_conjugated(s->a), j, j};
    }
    if (s->kind != SWEEP_PRODUCT || p->inner == 0)
        submit(p, &task, i, j);
    flow_finish(p->flow, &output, s->kind != SWEEP_PRODUCT);
}

/* Step k adds product k - 1 to every tile. Those whose sums end with it are the panel, which the
 * next step reads: they go first and are closed at once, which is the look-ahead. */
static void walk_step(const plan *p, const int64_t first[2], const int64_t end[2], int64_t k) {
    for (int is_panel = 1; is_panel >= 0; is_panel--)
        for (int64_t j = first[ACROSS]; j < end[ACROSS]; j++)
            for (int64_t i = max64(first[DOWN], is_triangle(p) ? j : 0); i < end[DOWN]; i++) {
                if (is_panel ? depth_of(p, i, j) != k : depth_of(p, i, j) <= k)
                    continue;
                if (k > 0)
                    update(p, i, j, k - 1);
                if (is_panel)
                    close_tile(p, i, j);
            }
    flow_end_step(p->flow);
}

static const flow_counts *walk(const plan *p) {
    int64_t first[2], end[2];
    for (first[ACROSS] = 0; first[ACROSS] < p->tiles[ACROSS]; first[ACROSS] = end[ACROSS]) {
        end[ACROSS] = min64(first[ACROSS] + p->block[ACROSS] * p->spread[ACROSS], p->tiles[ACROSS]);
        first[DOWN] = is_triangle(p) ? first[ACROSS] : 0;
        for (; first[DOWN] < p->tiles[DOWN]; first[DOWN] = end[DOWN]) {
            end[DOWN] = min64(first[DOWN] + p->block[DOWN] * p->spread[DOWN], p->tiles[DOWN]);
            int64_t last = depth_of(p, end[DOWN] - 1, end[ACROSS] - 1);
            for (int64_t k = 0; k <= last; k++)
                walk_step(p, first, end, k);
            flow_end_step(p->flow);
        }
    }
    return flow_end(p->flow);
}

static const flow_counts *rehearse(const plan *p) {
    flow_rehearse(p->flow);
    return walk(p);
}

/* Planning ------------------------------------------------------------------------------------- */

static int64_t local_tiles(const plan *p, int axis) {
    return ceil_div(p->tiles[axis], p->spread[axis]);
}

/* The factors' tiles that one step reads on a device. */
static int64_t step_slots(const plan *p) {
    return p->block[DOWN] + p->block[ACROSS];
}

/* The shape that uploads the factors least often, with room for two steps of them. */
static void choose_block(plan *p) {
    int64_t down = local_tiles(p, DOWN), across = local_tiles(p, ACROSS), least = INT64_MAX;
    for (int64_t tall = 1; tall <= down; tall++) {
        int64_t wide = min64((p->slots - 2 * tall) / (tall + 2), across);
        if (wide < 1)
            break;
        int64_t uploads = ceil_div(down, tall) * across + ceil_div(across, wide) * down;
        if (uploads < least) {
            least = uploads;
            p->block[DOWN] = tall;
            p->block[ACROSS] = ceil_div(across, ceil_div(across, wide));
        }
    }
}

/* A triangle may fit where its square does not, by a count that differs from device to device.
 * Gives the rehearsal if it fits on all. */
static const flow_counts *try_whole_triangle(plan *p) {
    p->block[DOWN] = local_tiles(p, DOWN);
    p->block[ACROSS] = local_tiles(p, ACROSS);
    if (!is_triangle(p) || (p->block[DOWN] - 2) * (p->block[ACROSS] - 2) > 2 * p->slots)
        return NULL;
    const flow_counts *counts = rehearse(p);
    int64_t fits = true;
    for (const demand *d = counts->devices; d < counts->devices + engine.device_count; d++)
        fits &= min64(d->taken, d->most_held + step_slots(p)) <= p->slots;
    world_least(&fits, 1);
    return fits ? counts : NULL;
}

/* What is beyond the least that is needed lets transfers run two steps ahead. */
static bool reserve(const plan *p, const flow_counts *counts) {
    const demand *landings = &counts->landings;
    bool ok = pool_reserve(&engine.landings, (int)min64(landings->taken, 3 * landings->most_held),
                           (size_t)p->slot_bytes);
    for (int i = 0; ok && !engine.is_in_place && i < engine.device_count; i++) {
        const demand *d = &counts->devices[i];
        int64_t count = min64(min64(d->taken, d->most_held + 2 * step_slots(p)), p->slots);
        ok = count >= d->most_held
                 ? pool_reserve(&engine.devices[i].slots, (int)count, (size_t)p->slot_bytes)
                 : fault(CLAVE_NO_MEMORY, "a step needs more tiles than a device is allowed");
    }
    int64_t window = LEAST_WINDOW + 3 * p->block[DOWN] * p->block[ACROSS] * engine.common.devices;
    return ok && flow_prepare(p->flow, (int)min64(window, MOST_WINDOW));
}

static bool begin_plan(plan *p) {
    const sweep *s = p->s;
    const clave_starpu_layout *layout = &s->c.store->layout;
    p->tiles[DOWN] = ceil_div(rows_of(&s->c), layout->tile);
    p->tiles[ACROSS] = ceil_div(cols_of(&s->c), layout->tile);
    p->inner = s->a.store ? ceil_div(cols_of(&s->a), layout->tile) : 0;
    p->spread[DOWN] = p->grid[DOWN] = s->c.transposed ? layout->grid_cols : layout->grid_rows;
    p->spread[ACROSS] = p->grid[ACROSS] = s->c.transposed ? layout->grid_rows : layout->grid_cols;
    p->device_axis = local_tiles(p, ACROSS) > local_tiles(p, DOWN) ? ACROSS : DOWN;
    p->spread[p->device_axis] *= engine.common.devices;

    const tile_store *const stores[] = {s->c.store, s->a.store, s->b.store};
    engine.is_in_place = engine.shares_memory;
    for (int i = 0; i < 3 && stores[i]; i++) {
        p->slot_bytes = max64(p->slot_bytes, stores[i]->tile_bytes);
        engine.is_in_place &= !stores[i]->layout.ld;
    }
    p->slots = slots_allowed(p->slot_bytes);
    if (p->slots < FEWEST_SLOTS)
        return fault(CLAVE_NO_MEMORY,
                     "tiles of %" PRId64 " need %" PRId64 " bytes on a device, but one is allowed "
                     "only %" PRId64,
                     layout->tile, bytes_for_slots(FEWEST_SLOTS, p->slot_bytes),
                     engine.common.device_bytes);
    p->flow = flow_create(stores);
    return p->flow;
}

static void tell_progress(double share, void *context) {
    const plan *p = context;
    if (p->call->progress)
        p->call->progress(p->s->from + share * (p->s->to - p->s->from), p->call->context);
}

static void perform(plan *p) {
    engine.slot_bytes = p->slot_bytes;
    engine.bytes_uploaded = engine.bytes_downloaded = 0;
    flow_perform(p->flow, tell_progress, p);
    const flow_counts *counts = walk(p);
    clave_starpu_usage *usage = p->call->usage;
    usage->tasks += counts->tasks;
    usage->bytes_sent += counts->bytes_sent;
    usage->bytes_received += counts->bytes_received;
    usage->bytes_uploaded += engine.bytes_uploaded;
    usage->bytes_downloaded += engine.bytes_downloaded;
    for (int i = 0; i < engine.device_count; i++)
        usage->device_bytes = max64(usage->device_bytes, pool_bytes(&engine.devices[i].slots));
}

bool sweep_run(const sweep *s, const clave_starpu_call *call) {
    if (rows_of(&s->c) == 0 || cols_of(&s->c) == 0)
        return true;
    plan p = {.s = s, .call = call};
    bool has_begun = begin_plan(&p);
    bool ok = world_agrees(0) && has_begun;
    if (ok) {
        const flow_counts *counts = try_whole_triangle(&p);
        if (!counts) {
            choose_block(&p);
            counts = rehearse(&p);
        }
        reserve(&p, counts);
        ok = world_agrees(0);
    }
    if (ok)
        perform(&p);
    flow_destroy(p.flow);
    return ok && world_agrees(0);
}
