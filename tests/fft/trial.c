#include "trial.h"

#include "layout.h"
#include "oracle.h"
#include "support/device.h"
#include "support/random.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each callback multiplies by a number from its user data, and the store counts its calls there.
 * Their names are the kernels' own too. */
#define LOAD_FACTOR 4
#define STORE_FACTOR (-0.5)
static const char callback_heading[] =
    "#define SIZE 0 /* a { in a comment */\n"
    "typedef %s real; typedef %s%s point;\n"
    "real multiply(global void *user) { return ((global real *)user)[SIZE]; }\n";
static const char *const loads[] = {
    "point load(global void *data, uint at, global void *user, local void *scratch) {\n"
    "    local real *own = (local real *)scratch + get_local_id(0);\n"
    "    *own = multiply(user);\n"
    "    return ((global point *)data)[at] * *own;\n"
    "}",
    "point load(global void *re, global void *im, long at, global void *user, local void *l) {\n"
    "    return (point)(((global real *)re)[at], ((global real *)im)[at]) * multiply(user);\n"
    "}"};
static const char *const stores[] = {
    "void store(global void *data, uint at, global void *user, %s%s value) {\n"
    "    ((global %s%s *)data)[at] = value * multiply(user);\n"
    "    atomic_inc((global int *)user + 2);\n"
    "}",
    "void store(global void *re, global void *im, uint at, global void *user, real x, real y) {\n"
    "    ((global real *)re)[at] = x * multiply(user);\n"
    "    ((global real *)im)[at] = y * multiply(user);\n"
    "    atomic_inc((global int *)user + 2);\n"
    "}"};

void add_callbacks(clave_fft_problem *problem) {
    static char source[2048];
    const char *type = is_double_problem(problem) ? "double" : "float";
    const char *in = side_of(problem, false).parts == 2 ? "2" : "";
    const char *out = side_of(problem, true).parts == 2 ? "2" : "";
    char *end = source + sprintf(source, callback_heading, type, type, in);
    end += sprintf(end, "%s", loads[problem->input.planar]);
    sprintf(end, stores[problem->output.planar], type, out, type, out);
    problem->input.callback = (clave_fft_callback){source, "load", 512 * sizeof(double), {0}};
    problem->output.callback = (clave_fft_callback){.source = source, .name = "store"};
}

/* A buffer of floats or doubles, and its copy on the host. */
typedef struct {
    bool is_double;
    size_t count, bytes;
    void *host;
    cl_mem buffer;
} array;

static double get(const array *a, const void *values, int64_t at) {
    return a->is_double ? ((const double *)values)[at] : ((const float *)values)[at];
}

static void set(const array *a, int64_t at, double value) {
    if (a->is_double)
        ((double *)a->host)[at] = value;
    else
        ((float *)a->host)[at] = (float)value;
}

static array random_array(uint64_t *seed, bool is_double, int64_t count) {
    array a = {is_double, (size_t)count, (size_t)count * (is_double ? 8 : 4), NULL, NULL};
    a.host = malloc(a.bytes);
    assert_non_null(a.host);
    for (int64_t i = 0; i < count; i++)
        set(&a, i, random_real(seed));
    a.buffer = upload(a.host, a.bytes);
    return a;
}

typedef struct {
    union {
        float single;
        double wide;
    } factor;
    cl_int calls;
} user_data;

static cl_mem upload_user_data(bool is_double, double factor) {
    user_data data = {.factor.wide = factor};
    if (!is_double)
        data.factor.single = (float)factor;
    return upload(&data, sizeof data);
}

/* A side, placed in its arrays: one, or one for each part. */
typedef struct {
    side side;
    array *arrays;
    int64_t origins[2]; /* of element 0, in reals */
} placed;

static int64_t reals_per_index(const side *s) {
    return s->planar ? 1 : s->parts;
}

/* Which array holds number `i` of the packed data, and where. */
static int locate(const placed *p, int64_t i, int64_t *at) {
    int part = (int)(i % p->side.parts);
    int which = p->side.planar ? part : 0;
    *at = p->origins[which] + index_of(&p->side, i / p->side.parts) * reals_per_index(&p->side) +
          part - which;
    return which;
}

/* Makes arrays that hold `count` sides, all from one origin, between guards. */
static void place(uint64_t *seed, bool is_double, placed *sides, int count, array *arrays) {
    int64_t below = 0, above = 0, unit = 1;
    for (int i = 0; i < count; i++) {
        const side *s = &sides[i].side;
        below += -s->least * reals_per_index(s);
        above += (s->greatest + 1) * reals_per_index(s);
        unit = reals_per_index(s) == 2 ? 2 : unit;
    }
    for (int part = 0; part <= sides[0].side.planar; part++) {
        int64_t origin = (below / unit + random_between(seed, 1, 4)) * unit;
        arrays[part] = random_array(seed, is_double, origin + above + 16);
        for (int i = 0; i < count; i++) {
            sides[i].arrays = arrays;
            sides[i].origins[part] = origin;
        }
    }
}

static clave_fft_data data_of(const placed *p, cl_mem user) {
    return (clave_fft_data){.buffer = p->arrays[0].buffer,
                            .offset = p->origins[0] / reals_per_index(&p->side),
                            .imaginary = p->arrays[1].buffer,
                            .imaginary_offset = p->origins[1],
                            .user_data = user};
}

static void run(uint64_t *seed, const clave_fft_plan *plan, clave_fft_direction direction,
                const placed *sides, const clave_fft_problem *problem) {
    bool is_double = is_double_problem(problem);
    cl_mem factors[] = {upload_user_data(is_double, LOAD_FACTOR),
                        upload_user_data(is_double, STORE_FACTOR)};
    clave_fft_buffers buffers = {.input = data_of(&sides[0], factors[0]),
                                 .output = data_of(&sides[1], factors[1])};
    size_t bytes = clave_fft_workspace_bytes(plan);
    if (bytes && random_between(seed, 0, 1))
        buffers.workspace = clCreateBuffer(device.context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    assert_ok(clave_fft_run(&device.call, plan, direction, &buffers));
    user_data stored;
    download(factors[1], &stored, sizeof stored);
    assert_int_equal(stored.calls, problem->output.callback.source ? sides[1].side.elements : 0);
    if (buffers.workspace)
        clReleaseMemObject(buffers.workspace);
    clReleaseMemObject(factors[0]);
    clReleaseMemObject(factors[1]);
}

/* The packed output, to be freed. Releases the arrays, and counts what else has changed in them. */
static long double *collect(const placed *output, array *arrays, int64_t *strays) {
    int64_t count = output->side.elements * output->side.parts;
    long double *result = calloc((size_t)count, sizeof *result);
    assert_non_null(result);
    for (array *a = arrays; a < arrays + 4; a++) {
        if (!a->buffer)
            continue;
        void *after = malloc(a->bytes);
        assert_non_null(after);
        download(a->buffer, after, a->bytes);
        for (int64_t i = 0, at = 0; i < count; i++)
            if (output->arrays + locate(output, i, &at) == a) {
                result[i] = get(a, after, at);
                set(a, at, get(a, after, at));
            }
        *strays += memcmp(after, a->host, a->bytes) != 0;
        clReleaseMemObject(a->buffer);
        free(a->host);
        free(after);
    }
    return result;
}

static double distance(const long double *values, long double scale, const long double *exact,
                       int64_t count) {
    long double error = 0, norm = 0;
    for (int64_t i = 0; i < count; i++) {
        long double difference = values[i] / scale - exact[i];
        error += difference * difference;
        norm += exact[i] * exact[i];
    }
    return (double)sqrtl(error / norm);
}

static double share_of_bound(const clave_fft_problem *problem, clave_fft_direction direction,
                             const double *input, const long double *result, int64_t count) {
    bool is_double = is_double_problem(problem);
    long double *exact = oracle(problem, direction, is_double ? IN_LONG_DOUBLE : IN_DOUBLE, input);
    long double *rival = oracle(problem, direction, is_double ? IN_DOUBLE : IN_FLOAT, input);
    double scale = (direction == CLAVE_FORWARD ? problem->forward_scale : problem->inverse_scale) *
                   (problem->input.callback.source ? LOAD_FACTOR * STORE_FACTOR : 1);
    const int64_t *lengths = problem->lengths;
    int times = is_smooth(lengths[0]) && is_smooth(lengths[1]) && is_smooth(lengths[2]) ? 2 : 4;
    double bound =
        fmax(times * distance(rival, 1, exact, count), 2 * (is_double ? DBL_EPSILON : FLT_EPSILON));
    double error = distance(result, scale, exact, count);
    free(exact);
    free(rival);
    return error / bound;
}

static double try_direction(uint64_t *seed, const clave_fft_problem *problem,
                            const clave_fft_plan *plan, clave_fft_direction direction,
                            int64_t *strays) {
    bool is_double = is_double_problem(problem);
    placed sides[] = {{.side = side_of(problem, false)}, {.side = side_of(problem, true)}};
    array arrays[4] = {0};
    place(seed, is_double, sides, problem->in_place ? 2 : 1, arrays);
    if (!problem->in_place)
        place(seed, is_double, sides + 1, 1, arrays + 2);
    int64_t count = sides[0].side.elements * sides[0].side.parts;
    double *input = calloc((size_t)count, sizeof *input);
    assert_non_null(input);
    for (int64_t i = 0, at = 0; i < count; i++) {
        const array *a = arrays + locate(&sides[0], i, &at);
        input[i] = get(a, a->host, at);
    }
    run(seed, plan, direction, sides, problem);
    long double *result = collect(&sides[1], arrays, strays);
    double share = share_of_bound(problem, direction, input, result,
                                  sides[1].side.elements * sides[1].side.parts);
    free(result);
    free(input);
    return share;
}

static void print_problem(const clave_fft_problem *p) {
    print_error("%c %" PRId64 "x%" PRId64 "x%" PRId64 ", batch %" PRId64 "%s%s\n", p->precision,
                p->lengths[0], p->lengths[1], p->lengths[2], p->batch,
                p->to_real ? ", to real" : "", p->in_place ? ", in place" : "");
    for (const clave_fft_layout *l = &p->input; l; l = l == &p->input ? &p->output : NULL)
        print_error("  strides %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 "%s%s\n",
                    l->strides[0], l->strides[1], l->strides[2], l->distance,
                    l->planar ? ", planar" : "", l->callback.source ? ", callback" : "");
}

double try_problem(uint64_t *seed, clave_fft_problem problem) {
    clave_fft_plan *plan = NULL;
    if (clave_fft_create(device.queue, &problem, &plan) != CLAVE_OK) {
        print_problem(&problem);
        fail_msg("%s", clave_last_error());
    }
    assert_ok(clave_fft_complete(&problem));
    double worst = 0;
    int64_t strays = 0;
    for (int inverse = problem.to_real; inverse <= (problem.to_real || !is_real_problem(&problem));
         inverse++) {
        double share =
            try_direction(seed, &problem, plan, inverse ? CLAVE_INVERSE : CLAVE_FORWARD, &strays);
        worst = isnan(share) ? INFINITY : fmax(worst, share);
    }
    clave_fft_destroy(plan);
    if (worst > 1 || strays) {
        print_problem(&problem);
        fail_msg("the error is %.3g of its bound; %" PRId64 " buffers changed outside the output",
                 worst, strays);
    }
    return worst;
}
