/* Hands tasks to StarPU no further ahead than there is room for their tiles. Every rank walks
 * through all tasks in one order: it runs those whose output it owns, and sends what the others
 * read. A rank only ever waits for something earlier in that order, so none can wait for ever.
 *
 * The walk has *steps*. A tile that is read stays until the step ends, and one that is written,
 * until it is finished. Then it is unregistered, and so StarPU never has to choose what to evict.
 */
#ifndef CLAVE_STARPU_FLOW_H
#define CLAVE_STARPU_FLOW_H

#include "starpu/task.h"

typedef struct flow flow;

/* Of one kind of room: a device's slots, or the host's for other ranks' tiles. */
typedef struct {
    int64_t held, most_held, taken; /* now, at once, and in all */
} demand;

typedef struct {
    demand devices[MAX_DEVICES], landings;
    int64_t tasks, bytes_sent, bytes_received;
} flow_counts;

/* NULL with a fault. The output's store comes first; the others may be equal or NULL. */
flow *flow_create(const tile_store *const stores[3]);
void flow_destroy(flow *self);

/* A rehearsal only counts, as if every task ended at once. */
void flow_rehearse(flow *self);

/* The pools must hold what the rehearsal just before it held at once. `window` bounds the tasks and
 * messages under way. `progress` is told the share of the tasks that have ended. */
bool flow_prepare(flow *self, int window);
void flow_perform(flow *self, void (*progress)(double share, void *context), void *context);

/* `device` counts among those of the output's owner. Of the tasks that are ready there, that with
 * the least `due` runs; or, where all are IN_TURN, the first of the walk. */
enum { IN_TURN = -1 };
void flow_task(flow *self, const tile_task *task, int device, int64_t due);

/* No later task writes it, so it goes home. It stays on its device for so many further steps. */
void flow_finish(flow *self, const tile_operand *output, int steps);
void flow_end_step(flow *self);

/* Waits for all that is under way. */
const flow_counts *flow_end(flow *self);

#endif
