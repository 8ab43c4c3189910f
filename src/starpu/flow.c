/* StarPU's threads only report what has ended. All counting is done by the caller's thread. */
#include "starpu/flow.h"

#include "base/precision.h"
#include "starpu/faults.h"
#include "starpu/relay.h"
#include "starpu/transfer.h"
#include "starpu/world.h"

#include <starpu_mpi.h>
#include <stdlib.h>

typedef enum { ABSENT, WRITTEN, EXPIRING, LEAVING } tile_state;

typedef struct tile {
    tile_state state;
    int steps_left;
    struct tile *next; /* among the expiring */
    starpu_data_handle_t handle;
    int errands;      /* under way, that use it */
    uint32_t devices; /* where it has a slot */
    int priority;     /* of the task that last took one */
    bool is_at_home;  /* the host's copy is current, so a device may fetch it ahead */
    bool is_foreign;
    region landing;
    roster *roster; /* kept even where this rank has no part in it */
} tile;

/* A task; a download, or a message that comes; or one that goes. */
typedef enum { COMPUTING, BRINGING_HOME, SENDING } errand_kind;

typedef struct errand {
    errand_kind kind;
    flow *flow;
    struct errand *next;
    tile *tiles[3];
    tile_task task;
} errand;

struct flow {
    struct {
        const tile_store *store;
        tile *tiles;
    } tables[3];
    tile *expiring;
    relay relay;
    flow_counts counts;
    int64_t walked; /* tasks, of all ranks: a message is named after the first that needs it */

    bool is_rehearsal;
    int64_t tasks_expected, tasks_ended;
    void (*progress)(double share, void *context);
    void *context;

    errand *errands, *idle;
    int under_way;
    pthread_mutex_t lock; /* guards `ended` */
    pthread_cond_t has_news;
    errand *ended;
};

flow *flow_create(const tile_store *const stores[3]) {
    /* A step reads a tile for each row and column of the output, and one on the diagonal. */
    int64_t step_tiles = stores[0]->down + stores[0]->across + 1;
    flow *self = malloc(sizeof *self);
    bool ok = self;
    if (self)
        *self = (flow){.lock = PTHREAD_MUTEX_INITIALIZER, .has_news = PTHREAD_COND_INITIALIZER};
    for (int i = 0; ok && i < 3; i++) {
        const tile_store *s = stores[i];
        if (!s || s == self->tables[0].store || s == self->tables[1].store)
            continue;
        self->tables[i].store = s;
        self->tables[i].tiles = calloc((size_t)(s->down * s->across) + 1, sizeof(tile));
        ok = self->tables[i].tiles;
    }
    if (ok && relay_create(&self->relay, step_tiles))
        return self;
    fault(CLAVE_NO_MEMORY, "the host is out of memory");
    flow_destroy(self);
    return NULL;
}

void flow_destroy(flow *self) {
    if (!self)
        return;
    for (int i = 0; i < 3; i++)
        free(self->tables[i].tiles);
    relay_release(&self->relay);
    free(self->errands);
    free(self);
}

/* What has ended ------------------------------------------------------------------------------- */

static void report_ended(void *argument) {
    errand *done = argument;
    flow *self = done->flow;
    pthread_mutex_lock(&self->lock);
    done->next = self->ended;
    self->ended = done;
    pthread_cond_signal(&self->has_news);
    pthread_mutex_unlock(&self->lock);
}

static void report_downloaded(void *argument) {
    starpu_data_release(((errand *)argument)->tiles[0]->handle);
    report_ended(argument);
}

static void retire(flow *self, tile *t) {
    if (t->handle)
        starpu_data_unregister_no_coherency(t->handle);
    if (t->landing.data)
        pool_return(&engine.landings, t->landing);
    self->counts.landings.held -= t->is_foreign;
    for (int device = 0; device < engine.device_count; device++)
        self->counts.devices[device].held -= t->devices >> device & 1;
    *t = (tile){.roster = t->roster};
}

static int priority_of(int64_t due) {
    return (int)-min64(due, INT32_MAX);
}

static void prefetch(const tile *t, uint32_t devices) {
    for (int device = 0; t->is_at_home && device < engine.device_count; device++)
        if (devices >> device & 1)
            starpu_data_prefetch_on_node_prio(t->handle, engine.devices[device].node, 1,
                                              t->priority);
}

static void settle(flow *self, errand *done) {
    if (done->kind == BRINGING_HOME) {
        done->tiles[0]->is_at_home = true;
        if (done->tiles[0]->errands > 1)
            prefetch(done->tiles[0], done->tiles[0]->devices);
    }
    for (int i = 0; i < 3 && done->tiles[i]; i++)
        if (--done->tiles[i]->errands == 0 && done->tiles[i]->state == LEAVING)
            retire(self, done->tiles[i]);
    self->tasks_ended += done->kind == COMPUTING;
    self->under_way--;
    done->next = self->idle;
    self->idle = done;
}

static void collect(flow *self, bool waits) {
    pthread_mutex_lock(&self->lock);
    while (waits && !self->ended)
        pthread_cond_wait(&self->has_news, &self->lock);
    errand *done = self->ended;
    self->ended = NULL;
    pthread_mutex_unlock(&self->lock);
    int64_t before = self->tasks_ended;
    for (errand *next; done; done = next) {
        next = done->next;
        settle(self, done);
    }
    if (self->tasks_ended > before)
        self->progress((double)self->tasks_ended / (double)self->tasks_expected, self->context);
}

/* What is to come ------------------------------------------------------------------------------ */

static errand *begin_errand(flow *self, errand_kind kind, tile *const *tiles, int count) {
    do
        collect(self, !self->idle);
    while (!self->idle);
    errand *e = self->idle;
    self->idle = e->next;
    self->under_way++;
    *e = (errand){.kind = kind, .flow = self};
    for (int i = 0; i < count; i++)
        (e->tiles[i] = tiles[i])->errands++;
    return e;
}

static void take_room(flow *self, demand *room, int64_t places) {
    while (!self->is_rehearsal && room->held >= places)
        collect(self, true);
    room->most_held = max64(room->most_held, ++room->held);
    room->taken++;
}

static void expire(flow *self, tile *t, int steps) {
    t->state = EXPIRING;
    t->steps_left = steps;
    t->next = self->expiring;
    self->expiring = t;
}

static int64_t bytes_of(tile_name name) {
    clave_starpu_tile place = locate(name);
    return place.rows * place.cols * type_bytes(name.store->layout.precision);
}

static void give_handle(tile *t, tile_name name) {
    clave_starpu_tile place = locate(name);
    if (t->is_foreign) {
        t->landing = pool_take(&engine.landings);
        place.data = t->landing.data;
    }
    t->handle = register_tile(&place, (size_t)type_bytes(name.store->layout.precision));
    t->is_at_home = !t->is_foreign;
}

static tile *find_tile(const flow *self, tile_name name) {
    int table = name.store == self->tables[0].store   ? 0
                : name.store == self->tables[1].store ? 1
                                                      : 2;
    return &self->tables[table].tiles[name.i + name.j * name.store->down];
}

static tile *open_tile(flow *self, tile_name name, bool is_output) {
    tile *t = find_tile(self, name);
    while (t->state == LEAVING)
        collect(self, true);
    if (t->state != ABSENT)
        return t;
    if (is_output)
        t->state = WRITTEN;
    else
        expire(self, t, 0);
    t->is_foreign = owner_of(name) != world.rank;
    if (t->is_foreign)
        take_room(self, &self->counts.landings, engine.landings.count);
    if (!self->is_rehearsal)
        give_handle(t, name);
    return t;
}

/* The send is synchronous, or a rank that runs ahead would fill the receiver's memory. */
static void bring_operand(flow *self, const tile_task *task, int operand, int receiver) {
    tile_name name = name_of(&task->operands[operand]);
    int sender =
        relay_sender(&self->relay, &find_tile(self, name)->roster, owner_of(name), receiver);
    if (sender == NO_SENDER || (sender != world.rank && receiver != world.rank))
        return;
    tile *t = open_tile(self, name, false);
    if (self->is_rehearsal)
        return;
    starpu_mpi_tag_t tag = 2 * self->walked + operand - 1;
    if (sender == world.rank) {
        self->counts.bytes_sent += bytes_of(name);
        starpu_mpi_issend_detached_prio(t->handle, receiver, tag, priority_of(self->counts.tasks),
                                        world.tiles, report_ended,
                                        begin_errand(self, SENDING, &t, 1));
    } else {
        self->counts.bytes_received += bytes_of(name);
        starpu_mpi_irecv_detached(t->handle, sender, tag, world.tiles, report_ended,
                                  begin_errand(self, BRINGING_HOME, &t, 1));
    }
}

static void run_here(flow *self, const tile_task *task, int device, int64_t due) {
    int priority = priority_of(due == IN_TURN ? self->counts.tasks : due);
    self->counts.tasks++;
    uint32_t bit = UINT32_C(1) << device;
    tile *tiles[3];
    starpu_data_handle_t handles[3];
    int count = operand_count(task);
    for (int i = 0; i < count; i++) {
        tile *t = tiles[i] = open_tile(self, name_of(&task->operands[i]), i == 0);
        handles[i] = t->handle;
        if (t->devices & bit)
            continue;
        take_room(self, &self->counts.devices[device],
                  engine.is_in_place ? INT64_MAX : engine.devices[device].slots.count);
        t->devices |= bit;
        t->priority = priority;
        if (i > 0 || !task_overwrites(task))
            prefetch(t, bit);
    }
    if (self->is_rehearsal)
        return;
    errand *e = begin_errand(self, COMPUTING, tiles, count);
    e->task = *task;
    e->tiles[0]->is_at_home = false;
    task_submit(&e->task, handles, &engine.devices[device], priority, report_ended, e);
}

void flow_task(flow *self, const tile_task *task, int device, int64_t due) {
    self->walked++;
    int owner = owner_of(name_of(&task->operands[0]));
    for (int i = 1; i < operand_count(task); i++)
        bring_operand(self, task, i, owner);
    if (owner == world.rank)
        run_here(self, task, device, due);
}

void flow_finish(flow *self, const tile_operand *output, int steps) {
    tile_name name = name_of(output);
    if (owner_of(name) != world.rank)
        return;
    tile *t = find_tile(self, name);
    expire(self, t, steps);
    if (!self->is_rehearsal)
        starpu_data_acquire_cb(t->handle, STARPU_R, report_downloaded,
                               begin_errand(self, BRINGING_HOME, &t, 1));
}

void flow_end_step(flow *self) {
    relay_end_step(&self->relay);
    for (tile **link = &self->expiring; *link;) {
        tile *t = *link;
        if (t->steps_left-- > 0) {
            link = &t->next;
            continue;
        }
        *link = t->next;
        t->state = LEAVING;
        if (t->errands == 0)
            retire(self, t);
    }
}

void flow_rehearse(flow *self) {
    self->is_rehearsal = true;
    self->counts = (flow_counts){0};
}

bool flow_prepare(flow *self, int window) {
    self->errands = calloc((size_t)window, sizeof *self->errands);
    if (!self->errands)
        return fault(CLAVE_NO_MEMORY, "the host is out of memory");
    for (errand *e = self->errands; e < self->errands + window; self->idle = e++)
        e->next = self->idle;
    return true;
}

void flow_perform(flow *self, void (*progress)(double share, void *context), void *context) {
    self->is_rehearsal = false;
    self->tasks_expected = self->counts.tasks;
    self->counts = (flow_counts){0};
    self->progress = progress;
    self->context = context;
    starpu_resume();
}

const flow_counts *flow_end(flow *self) {
    while (self->expiring)
        flow_end_step(self);
    while (self->under_way > 0)
        collect(self, true);
    if (!self->is_rehearsal) {
        starpu_task_wait_for_all();
        starpu_pause();
    }
    return &self->counts;
}
