/* Sums and searches: one launch for a short vector, two for a long one. */
#include "blas/check.h"
#include "blas/stream.h"
#include "blas/trace.h"
#include "runtime/precision.h"

#include <clave/adapters.h>
#include <inttypes.h>

typedef enum {
    DOT,
    SUM,
    ABSOLUTE_SUM,
    NORM,
    LARGEST_MAGNITUDE,
    SMALLEST_MAGNITUDE,
    LARGEST,
    SMALLEST
} reduce_operation;

enum { TALLY_BYTES = 40, GROUPS_PER_UNIT = 12, CPU_STRETCH = 32768, GPU_TURNS_ALONE = 8 };

typedef struct {
    cl_long offset, index_base, wide_index, skip_nan;
} reduce_target;

static void reduce(job *job, reduce_operation asked, const clave_view *x, const clave_view *y,
                   cl_mem result, reduce_target target) {
    cl_int operation = (cl_int)asked;
    bool whole_loads = asked <= NORM && gains_by_whole_loads(x) && has_whole_loads(y);
    stream_program program = {
        "reduce", "scalar view stream reduce", "scalar view stream reduce", operation, whole_loads,
        false};
    stream_kernel found = find_stream_kernel(job, &program, x->precision);
    if (!found.kernel)
        return;
    int64_t turn = found.group == 1 ? CPU_STRETCH : found.group * found.depth * found.lanes;
    int64_t most_groups = (int64_t)job->facts->compute_units * GROUPS_PER_UNIT;
    if (found.group > 1 && x->rows <= GPU_TURNS_ALONE * turn) /* quicker than a second launch */
        most_groups = 1;
    most_groups = max64(most_groups, least_shares(job->facts, x->rows / turn, STREAM_INNER_TURNS));
    cl_long stretch = round_up(max64(ceil_div(x->rows, most_groups), 1), turn);
    cl_int groups = (cl_int)max64(ceil_div(x->rows, stretch), 1);
    cl_mem tallies = groups > 1 ? job_workspace(job, (size_t)groups * TALLY_BYTES) : NULL;
    cl_mem x_buffer = x->rows ? x->buffer : NULL; /* an empty view's was never checked */
    cl_mem y_buffer = y->rows ? y->buffer : NULL;
    kernel_view x_view = to_kernel_view(x);
    kernel_view y_view = to_kernel_view(y);
    for (int pass = 0; pass < (groups > 1 ? 2 : 1); pass++, stretch = 0)
        LAUNCH(job, found.kernel, line_of(pass ? 1 : groups, found.group), ARG(operation),
               ARG(stretch), ARG(groups), ARG(x_buffer), ARG(x_view), ARG(y_buffer), ARG(y_view),
               ARG(tallies), ARG(result), ARG(target));
}

static clave_status add_up(const clave_call *call, clave_routine family, reduce_operation operation,
                           const clave_view *x, const clave_view *y, const clave_view *result) {
    clave_precision p = x->precision;
    clave_precision result_precision = operation <= SUM ? p : real_precision(p);
    job job;
    if (job_begin(&job, call) && check_operand(&job, "x", x, column(p, x->rows), INPUT) &&
        (!y || check_operand(&job, "y", y, column(p, x->rows), INPUT)) &&
        check_operand(&job, "result", result, column(result_precision, 1), OUTPUT))
        reduce(&job, operation, x, y ? y : x, result->buffer,
               (reduce_target){.offset = result->offset});
    return END_TRACED(&job, family, .views = {x, y});
}

clave_status clave_dot(const clave_call *call, clave_view x, clave_view y, clave_view result) {
    return add_up(call, CLAVE_DOT, DOT, &x, &y, &result);
}

clave_status clave_nrm2(const clave_call *call, clave_view x, clave_view result) {
    return add_up(call, CLAVE_NRM2, NORM, &x, NULL, &result);
}

clave_status clave_asum(const clave_call *call, clave_view x, clave_view result) {
    return add_up(call, CLAVE_ASUM, ABSOLUTE_SUM, &x, NULL, &result);
}

clave_status clave_sum(const clave_call *call, clave_view x, clave_view result) {
    return add_up(call, CLAVE_SUM, SUM, &x, NULL, &result);
}

static bool check_index(job *job, const clave_index *index, int64_t n) {
    if (!job_check(job, CHECK_RESERVED("result", *index)))
        return false;
    if (!index->wide && n - !index->from_one > UINT32_MAX)
        return job_check(job, fail(CLAVE_BAD_SIZE, "result",
                                   "result has 32 bits, too few for a vector of %" PRId64, n));
    if (index->offset < 0)
        return job_check(job,
                         fail(CLAVE_SHORT_BUFFER, "result", "result starts before its buffer"));
    return check_buffer(job, "result", index->buffer, index->wide ? 8 : 4, index->offset);
}

static clave_status search(const clave_call *call, clave_routine family, const clave_view *x,
                           const clave_index *result, bool skip_nan) {
    reduce_operation operation = (reduce_operation)(LARGEST_MAGNITUDE + (family - CLAVE_AMAX));
    job job;
    if (job_begin(&job, call) &&
        check_operand(&job, "x", x, column(x->precision, x->rows), INPUT) &&
        check_index(&job, result, x->rows))
        reduce(&job, operation, x, x, result->buffer,
               (reduce_target){result->offset, result->from_one, result->wide, skip_nan});
    return END_TRACED(&job, family, .views = {x});
}

clave_status clave_amax(const clave_call *call, clave_view x, clave_index result) {
    return search(call, CLAVE_AMAX, &x, &result, false);
}

clave_status clave_amin(const clave_call *call, clave_view x, clave_index result) {
    return search(call, CLAVE_AMIN, &x, &result, false);
}

clave_status clave_max(const clave_call *call, clave_view x, clave_index result) {
    return search(call, CLAVE_MAX, &x, &result, false);
}

clave_status clave_min(const clave_call *call, clave_view x, clave_index result) {
    return search(call, CLAVE_MIN, &x, &result, false);
}

clave_status clave_search_numbers(const clave_call *call, clave_routine routine, clave_view x,
                                  clave_index result) {
    if (routine < CLAVE_AMAX || routine > CLAVE_MIN)
        return fail(CLAVE_BAD_VALUE, "routine", "routine is %d, which is no search", (int)routine);
    return search(call, routine, &x, &result, true);
}
