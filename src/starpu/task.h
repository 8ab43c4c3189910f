/* A task is one call of Clave, on or beside a worker's queue. It writes one tile, and reads up to
 * two. */
#ifndef CLAVE_STARPU_TASK_H
#define CLAVE_STARPU_TASK_H

#include "starpu/engine.h"
#include "starpu/matrix.h"

#include <starpu.h>

typedef enum {
    TASK_SCALE, /* C = beta C */
    TASK_GEMM,  /* C = alpha A B + beta C */
    TASK_SYRK,  /* C = alpha A A' + beta C */
    TASK_TRSM,  /* C = alpha inverse(A) C */
    TASK_CHOLESKY
} task_kind;

/* Tile (i, j) of a view, read in that view's way. */
typedef struct {
    clave_starpu_matrix view;
    int64_t i, j;
} tile_operand;

typedef struct {
    task_kind kind;
    clave_math math;
    clave_scalar alpha, beta;
    tile_operand operands[3]; /* C, A and B */
} tile_task;

static inline int operand_count(const tile_task *task) {
    return task->kind == TASK_GEMM ? 3 : task->kind == TASK_SYRK || task->kind == TASK_TRSM ? 2 : 1;
}

static inline tile_name name_of(const tile_operand *o) {
    return (tile_name){o->view.store, o->view.transposed ? o->j : o->i,
                       o->view.transposed ? o->i : o->j};
}

/* Whether C's earlier values play no part, so that it need not be uploaded. */
bool task_overwrites(const tile_task *task);

/* `task` must last until `done` is called, on a worker's thread. */
void task_submit(tile_task *task, starpu_data_handle_t *handles, engine_device *device,
                 int priority, void (*done)(void *), void *argument);

/* Around a factorization with so many diagonal tiles. The second gives this rank's first position
 * that failed, or INT64_MAX. Nothing waits for a verdict before that. */
void verdicts_begin(int64_t count);
int64_t verdicts_end(int64_t count, int64_t tile);

#endif
