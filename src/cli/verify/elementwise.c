/* Routines whose every output element is a short formula: each element is computed again. */
#include "cli/measure/parallel.h"
#include "cli/verify/matrix.h"

typedef struct {
    const workload *w;
    int output;
    tally *total;
} checking;

/* col2im: the sum of the entries of `columns` that im2col would have taken from this pixel. */
static term gather_pixel(const clave_convolution *g, const matrix *columns, int64_t pixel,
                         int64_t channel) {
    int64_t area = g->kernel_h * g->kernel_w;
    int64_t down = window_positions(g, 0);
    int64_t across = window_positions(g, 1);
    term sum = {0};
    for (int64_t tap = 0; tap < area; tap++) {
        int64_t y = pixel / g->width + g->pad_h - tap / g->kernel_w * g->dilation_h;
        int64_t x = pixel % g->width + g->pad_w - tap % g->kernel_w * g->dilation_w;
        if (y < 0 || x < 0 || y % g->stride_h || x % g->stride_w || y / g->stride_h >= down ||
            x / g->stride_w >= across)
            continue;
        int64_t position = y / g->stride_h * across + x / g->stride_w;
        int64_t column = channel * area + (g->flip ? area - 1 - tap : tap);
        sum = plus_scaled(sum, 1, exactly(matrix_at(columns, position, column)));
    }
    return sum;
}

static term combine(wide p, const matrix *x, wide q, const matrix *y, int64_t i, int64_t j) {
    term sum = exactly(p * matrix_at(x, i, j));
    return q == 0 ? sum : plus_scaled(sum, q, exactly(matrix_at(y, i, j)));
}

/* Entry (row, col) of rotm's matrix. The flag says which are implied: -2 all, 0 the diagonal, and 1
 * the others. */
static wide rotation_entry(const matrix *param, int row, int col) {
    double flag = creal(matrix_at(param, 0, 0));
    if (flag == -2 || flag == (row != col))
        return flag == 1 ? col - row : row == col;
    return matrix_at(param, 1 + row + 2 * col, 0);
}

static term expected(const bench_case *c, const matrix *in, const wide scalars[2], int output,
                     int64_t i, int64_t j) {
    wide alpha = scalars[0];
    wide beta = scalars[1];
    switch (c->routine->family) {
    case CLAVE_SWAP: return exactly(matrix_at(&in[1 - output], i, j));
    case CLAVE_AXPY: return combine(alpha, &in[0], 1, &in[1], i, j);
    case CLAVE_ROT:
        return combine(alpha, &in[output], output ? -beta : beta, &in[1 - output], i, j);
    case CLAVE_ROTM:
        return combine(rotation_entry(&in[2], output, 0), &in[0], rotation_entry(&in[2], output, 1),
                       &in[1], i, j);
    case CLAVE_HAD: return combine(alpha * matrix_at(&in[1], i, j), &in[0], beta, &in[2], i, j);
    case CLAVE_COL2IM:
        return plus_scaled(gather_pixel(&c->blas.convolution, &in[0], i, j), 1,
                           exactly(matrix_at(&in[1], i, j)));
    default: return exactly(alpha * matrix_at(&in[0], i, j)); /* scal, omatcopy, copy, im2col */
    }
}

static void check_elements(void *context, int64_t begin, int64_t end) {
    const checking *job = context;
    const bench_case *c = job->w->c;
    const clave_view *out = &c->operands[job->output].view;
    tally part = {0};
    while (begin < end) {
        int64_t member = begin / out->rows / out->cols;
        int64_t j = begin / out->rows % out->cols;
        matrix in[CLAVE_MAX_OPERANDS] = {0};
        for (int operand = 0; operand < c->operand_count; operand++)
            in[operand] = matrix_before(job->w, operand, member);
        if (c->routine->family == CLAVE_IM2COL)
            in[0].windows = &c->blas.convolution;
        const wide scalars[2] = {member_scalar(job->w, c->blas.alpha, member),
                                 member_scalar(job->w, c->blas.beta, member)};
        matrix after = matrix_after(job->w, job->output, member);
        for (int64_t i = begin % out->rows; i < out->rows && begin < end; i++, begin++)
            tally_add(&part, matrix_at(&after, i, j), expected(c, in, scalars, job->output, i, j));
    }
    tally_merge(job->total, &part);
}

void tally_elementwise(const workload *w, tally *t) {
    const bench_case *c = w->c;
    for (int output = 0; output < c->operand_count; output++) {
        const clave_view *view = &c->operands[output].view;
        if (c->operands[output].output)
            parallel_for(view->rows * view->cols * view->batch, 1, check_elements,
                         &(checking){w, output, t});
    }
}
