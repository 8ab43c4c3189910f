#include "starpu/task.h"

#include "base/hash.h"
#include "starpu/faults.h"
#include "starpu/overlap.h"
#include "starpu/transfer.h"

#include <clave/lapack.h>
#include <stdlib.h>

static clave_view view_of(const tile_operand *operand, const void *interface) {
    const clave_starpu_matrix *m = &operand->view;
    clave_starpu_tile tile = locate(name_of(operand));
    clave_view view = clave_matrix(m->store->layout.precision, buffer_of(interface), 0,
                                   CLAVE_COLUMN_MAJOR, tile.rows, tile.cols, tile.rows);
    view = m->transposed ? clave_transposed(view) : view;
    view = m->conjugate ? clave_conjugated(view) : view;
    if (m->structure == CLAVE_GENERAL || operand->i != operand->j)
        return view;
    view = clave_structured(view, m->structure, m->uplo);
    view.unit_diagonal = m->structure == CLAVE_TRIANGULAR && m->unit_diagonal;
    return view;
}

/* A product of nothing, since BLAS's own scaling keeps NaN and knows no triangle. */
static clave_status scale(const clave_call *call, clave_scalar beta, clave_view c) {
    clave_view a = clave_matrix(c.precision, c.buffer, 0, CLAVE_COLUMN_MAJOR, c.rows, 0, c.rows);
    clave_view b = clave_matrix(c.precision, c.buffer, 0, CLAVE_COLUMN_MAJOR, 0, c.cols, 1);
    return clave_gemm(call, (clave_scalar){0, 0}, a, b, beta, c);
}

static engine_device *own_device(void) {
    return device_of_node(starpu_worker_get_local_memory_node());
}

static clave_status call_clave(const tile_task *t, const clave_call *call, const clave_view *v) {
    switch (t->kind) {
    case TASK_SCALE: return scale(call, t->beta, v[0]);
    case TASK_GEMM: return clave_gemm(call, t->alpha, v[1], v[2], t->beta, v[0]);
    case TASK_SYRK: return clave_syrk(call, t->alpha, v[1], t->beta, v[0]);
    case TASK_TRSM: return clave_trsm(call, t->alpha, v[1], v[0]);
    default: break;
    }
    cl_mem verdicts = own_device()->verdicts;
    return clave_potrf(call, v[0], clave_vector(CLAVE_INT32, verdicts, t->operands[0].i, 1, 1));
}

static uint64_t form_of(const tile_task *task, const clave_view *views) {
    const int64_t facts[] = {task->kind, task->math, task_overwrites(task)};
    uint64_t form = digest_facts(HASH_START, facts, COUNT(facts));
    for (const clave_view *v = views; v < views + operand_count(task); v++) {
        const int64_t more[] = {v->precision, v->rows, v->cols,      v->row_stride,
                                v->structure, v->uplo, v->conjugate, v->unit_diagonal};
        form = digest_facts(form, more, COUNT(more));
    }
    return form;
}

static void run(void **interfaces, void *argument) {
    if (has_fault())
        return;
    const tile_task *task = argument;
    clave_view views[3] = {0};
    for (int i = 0; i < operand_count(task); i++)
        views[i] = view_of(&task->operands[i], interfaces[i]);
    clave_call call = {.queue = own_device()->tasks, .math = task->math};
    overlap with_others;
    if (engine.tasks_overlap)
        overlap_begin(&with_others, own_device(), &call, form_of(task, views),
                      task->kind == TASK_TRSM || task->kind == TASK_CHOLESKY);
    clave_succeeds(call_clave(task, &call, views));
    if (engine.tasks_overlap)
        overlap_end(&with_others);
}

bool task_overwrites(const tile_task *task) {
    const tile_operand *c = &task->operands[0];
    return (task->kind == TASK_GEMM || task->kind == TASK_SCALE) && task->beta.re == 0 &&
           task->beta.im == 0 && (c->view.structure == CLAVE_GENERAL || c->i != c->j);
}

void task_submit(tile_task *task, starpu_data_handle_t *handles, engine_device *device,
                 int priority, void (*done)(void *), void *argument) {
    static struct starpu_codelet codelet = {.where = STARPU_OPENCL,
                                            .opencl_funcs = {run},
                                            .opencl_flags = {STARPU_OPENCL_ASYNC},
                                            .nbuffers = STARPU_VARIABLE_NBUFFERS,
                                            .name = "clave"};
    struct starpu_task *job = starpu_task_create();
    job->cl = &codelet;
    job->cl_arg = task;
    job->nbuffers = operand_count(task);
    for (int i = 0; i < job->nbuffers; i++) {
        job->handles[i] = handles[i];
        job->modes[i] = i > 0 ? STARPU_R : task_overwrites(task) ? STARPU_W : STARPU_RW;
    }
    /* Naming the worker outright would pass the scheduler by, and the priority with it. */
    job->workerids = &device->worker_mask;
    job->workerids_len = 1;
    job->priority = priority;
    job->callback_func = done;
    job->callback_arg = argument;
    if (starpu_task_submit(job) != 0) {
        fault(CLAVE_UNSUPPORTED, "StarPU has no worker for a task");
        starpu_task_destroy(job);
        done(argument);
    }
}

void verdicts_begin(int64_t count) {
    cl_int *zeros = calloc((size_t)count, sizeof *zeros);
    for (int i = 0; i < engine.device_count; i++) {
        cl_int code = CL_OUT_OF_HOST_MEMORY;
        if (zeros)
            engine.devices[i].verdicts =
                clCreateBuffer(engine.devices[i].context, CL_MEM_COPY_HOST_PTR,
                               (size_t)count * sizeof *zeros, zeros, &code);
        opencl_succeeds(code, "clCreateBuffer");
    }
    free(zeros);
}

int64_t verdicts_end(int64_t count, int64_t tile) {
    int64_t first = INT64_MAX;
    cl_int *verdicts = malloc((size_t)count * sizeof *verdicts);
    for (engine_device *d = engine.devices; d < engine.devices + engine.device_count; d++) {
        if (!d->verdicts)
            continue;
        cl_int code = verdicts ? clEnqueueReadBuffer(d->downloads, d->verdicts, CL_TRUE, 0,
                                                     (size_t)count * sizeof *verdicts, verdicts, 0,
                                                     NULL, NULL)
                               : CL_OUT_OF_HOST_MEMORY;
        opencl_succeeds(code, "clEnqueueReadBuffer");
        for (int64_t k = 0; code == CL_SUCCESS && k < count; k++)
            if (verdicts[k])
                first = min64(first, k * tile + verdicts[k]);
        clReleaseMemObject(d->verdicts);
        d->verdicts = NULL;
    }
    free(verdicts);
    return first;
}
