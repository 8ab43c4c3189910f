/* Transforms. The output is summed over its batch and its later axes with random signs u, which
 * leaves one line. The input, summed with the weights DFT(u), leaves a line whose transform must be
 * that one. From complex to real, the output's line is transformed back instead. */
#include "cli/complaint.h"
#include "cli/measure/parallel.h"
#include "cli/verify/dft.h"

#include <stdlib.h>

enum { SUMMED_AXES = 3, COLUMNS_AT_ONCE = 16 };

typedef struct {
    const case_operand *side;
    const void *data, *imaginary; /* the latter for planar data */
    wide *weights[SUMMED_AXES];
    wide *line;
} projection;

static double complex side_at(const projection *p, int64_t index) {
    double complex value = load(p->side->view.precision, p->data, index);
    if (!p->imaginary)
        return value;
    return make_complex(creal(value), creal(load(p->side->view.precision, p->imaginary, index)));
}

/* Adds a few columns, with their weights, to rows `begin` to `end` of `line`. */
static void add_columns(const projection *p, int64_t first, int64_t count, int64_t begin,
                        int64_t end, wide *line) {
    const clave_view *view = &p->side->view;
    wide weights[COLUMNS_AT_ONCE];
    int64_t starts[COLUMNS_AT_ONCE];
    for (int64_t n = 0; n < count; n++) {
        int64_t j = (first + n) % view->cols;
        int64_t k = (first + n) / view->cols % view->batch;
        int64_t b = (first + n) / view->cols / view->batch;
        weights[n] = p->weights[0][j] * p->weights[1][k] * p->weights[2][b];
        starts[n] =
            view->offset + j * view->col_stride + k * view->batch_stride + b * p->side->distance;
    }
    for (int64_t i = begin; i < end; i++) {
        long double re = 0;
        long double im = 0;
        for (int64_t n = 0; n < count; n++) {
            double complex value = side_at(p, starts[n] + i * view->row_stride);
            re += creal(value) * creall(weights[n]) - cimag(value) * cimagl(weights[n]);
            im += creal(value) * cimagl(weights[n]) + cimag(value) * creall(weights[n]);
        }
        line[i] += re + im * I;
    }
}

static int64_t column_count(const case_operand *side) {
    return side->view.cols * side->view.batch * side->repeats;
}

static void project_rows(void *context, int64_t begin, int64_t end) {
    const projection *p = context;
    int64_t columns = column_count(p->side);
    for (int64_t first = 0; first < columns; first += COLUMNS_AT_ONCE)
        add_columns(p, first, min64(COLUMNS_AT_ONCE, columns - first), begin, end, p->line);
}

static void project_columns(void *context, int64_t begin, int64_t end) {
    const projection *p = context;
    int64_t rows = p->side->view.rows;
    wide *part = allocate((size_t)rows, sizeof *part);
    for (; begin < end; begin += COLUMNS_AT_ONCE)
        add_columns(p, begin, min64(COLUMNS_AT_ONCE, end - begin), 0, rows, part);
    parallel_lock();
    for (int64_t i = 0; i < rows; i++)
        p->line[i] += part[i];
    parallel_unlock();
    free(part);
}

/* One side as a line of the spectrum, to be freed. */
static wide *project(const workload *w, int which) {
    const bench_case *c = w->c;
    const case_operand *side = &c->sides[which];
    char *const *arrays = which == 0 ? w->initial : w->result + c->first_output;
    bool planar = fft_layout(c, which)->planar;
    int sign = c->direction == CLAVE_FORWARD ? -1 : 1;
    projection p = {side, arrays[0], planar ? arrays[1] : NULL, {0}, NULL};
    const int64_t lengths[SUMMED_AXES] = {side->view.cols, side->view.batch, side->repeats};
    for (int axis = 0; axis < SUMMED_AXES; axis++) {
        p.weights[axis] = allocate((size_t)lengths[axis], sizeof(wide));
        for (int64_t i = 0; i < lengths[axis]; i++)
            p.weights[axis][i] =
                random_at(~w->seed, (uint64_t)(SUMMED_AXES * i + axis)) & 1 ? 1 : -1;
        if (which == 0 && axis < SUMMED_AXES - 1)
            reference_dft(p.weights[axis], lengths[axis], sign);
    }
    int64_t rows = side->view.rows;
    p.line = allocate((size_t)rows, sizeof(wide));
    if (rows > column_count(side))
        parallel_for(rows, column_count(side), project_rows, &p);
    else
        parallel_for(column_count(side), rows, project_columns, &p);
    if (which == c->fft.to_real)
        reference_dft(p.line, rows, c->fft.to_real ? -sign : sign);
    for (int axis = 0; axis < SUMMED_AXES; axis++)
        free(p.weights[axis]);
    return p.line;
}

void tally_fft(workload *w, double scale, tally *t) {
    const bench_case *c = w->c;
    if (!w->expected)
        w->expected = project(w, 0);
    const wide *want = w->expected;
    wide *got = project(w, 1);
    double there_and_back = c->fft.to_real ? (double)c->fft.lengths[0] : 1;
    long double factor = (long double)scale * there_and_back;
    /* The least that random input gives on average: a short line may well cancel by luck. */
    double power = (double)column_count(&c->sides[0]) * fft_points(c) / there_and_back / 3;
    for (int64_t i = 0; i < c->sides[!c->fft.to_real].view.rows; i++)
        tally_add(t, got[i] / factor, (term){want[i], power});
    free(got);
}
