#include "blas/gemm/recall.h"

#include <stdlib.h>
#include <string.h>

enum { CHOICE_BITS = 7, ALIGNMENT = 16 /* elements, past which no kernel asks */ };

/* All that the selector may look at: neither buffers nor scalars, so that a loop over the blocks of
 * a matrix asks one question. */
typedef struct {
    struct {
        int64_t rows, cols, row_stride, col_stride, batch, batch_stride, form;
    } views[3];
    int64_t form, room;
    uint64_t passed_over;
} question;

struct gemm_choice {
    question asked;
    gemm_candidate best;
};

static void ask_about(question *q, int i, const clave_view *x) {
    q->views[i].rows = x->rows;
    q->views[i].cols = x->cols;
    q->views[i].row_stride = x->row_stride;
    q->views[i].col_stride = x->col_stride;
    q->views[i].batch = x->batch;
    q->views[i].batch_stride = x->batch_stride;
    q->views[i].form = (int)x->precision | (int)x->structure << 8 | x->conjugate << 16 |
                       (i < 2 ? x->offset % ALIGNMENT << 24 : 0);
}

static question question_of(const gemm_product *p, uint64_t passed_over) {
    question q = {.form = (int)p->math | (p->beta.re != 0) << 8 | !p->fusion << 9 |
                          !p->items << 10 | p->items_aligned << 11 | is_one_operand(p) << 12,
                  .room = (int64_t)p->room,
                  .passed_over = passed_over};
    ask_about(&q, 0, &p->a);
    ask_about(&q, 1, &p->b);
    ask_about(&q, 2, &p->c);
    return q;
}

static size_t place_of(const question *q) {
    uint64_t hash = q->passed_over + (uint64_t)q->form;
    for (int i = 0; i < 3; i++) {
        hash += (uint64_t)q->views[i].rows + ((uint64_t)q->views[i].cols << 20);
        hash = (hash + ((uint64_t)q->views[i].form << 32)) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return (size_t)(hash >> (64 - CHOICE_BITS));
}

bool gemm_recall(device_state *device, const gemm_product *product, uint64_t passed_over,
                 gemm_candidate *best) {
    question q = question_of(product, passed_over);
    pthread_mutex_lock(&device->lock);
    if (!device->choices)
        device->choices = calloc(1 << CHOICE_BITS, sizeof *device->choices);
    struct gemm_choice spare = {0},
                       *kept = device->choices ? &device->choices[place_of(&q)] : &spare;
    bool is_found = memcmp(&kept->asked, &q, sizeof q) == 0;
    if (is_found)
        *best = kept->best;
    else if ((is_found = gemm_select(&device->facts, &device->tuning, product, passed_over, best)))
        *kept = (struct gemm_choice){q, *best};
    pthread_mutex_unlock(&device->lock);
    return is_found;
}
