/* First each axis becomes passes (axis.c). Then route.c gives the passes their buffers and strides,
 * and tile.c their shape on the chip. */
#include "fft/schedule.h"

#include "base/error.h"
#include "base/integers.h"
#include "base/precision.h"
#include "fft/axis.h"
#include "fft/link.h"
#include "fft/route.h"
#include "fft/split.h"
#include "fft/tile.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static int64_t place_of(const clave_fft_axis *axis) {
    if (axis->kind == CLAVE_FFT_REAL || axis->length == 1)
        return axis->kind == CLAVE_FFT_REAL ? -1 : INT64_MAX;
    return abs64(axis->input_stride ? axis->input_stride : axis->output_stride);
}

static void sort_axes(clave_fft_transform *problem) {
    clave_fft_axis *axes = problem->axes;
    for (int next = 1; next < problem->axis_count; next++)
        for (int i = next; i > 0 && place_of(&axes[i]) < place_of(&axes[i - 1]); i--) {
            clave_fft_axis later = axes[i - 1];
            axes[i - 1] = axes[i];
            axes[i] = later;
        }
}

static bool is_whole_complex(const clave_fft_axis *axis) {
    return axis->kind == CLAVE_FFT_COMPLEX && axis->length > 1 &&
           axis->input_length == axis->length;
}

static bool follows(const fft_array *array, int axis, int next) {
    return array->strides[next] == array->counts[axis] * array->strides[axis];
}

/* Small complex axes that follow each other in memory become one, whose shape has their lengths. */
static void join_axes(const fft_limits *limits, clave_fft_transform *problem, fft_array arrays[2],
                      int64_t shapes[FFT_AXES][FFT_MAX_FACTORS]) {
    const fft_array *points = &arrays[problem->to_real ? FFT_LOAD : FFT_STORE];
    for (int first = 0, next = 1; next < problem->axis_count; next++) {
        int64_t *shape = shapes[first];
        int64_t so_far = points->counts[first], more = points->counts[next];
        if (!is_whole_complex(&problem->axes[first]) || !is_whole_complex(&problem->axes[next]) ||
            next - first == FFT_MAX_FACTORS || !follows(&arrays[FFT_LOAD], first, next) ||
            !follows(&arrays[FFT_STORE], first, next) ||
            !fft_are_better_joined(limits, so_far, more, fft_array_elements(points),
                                   fft_stride_among_lines(points, first))) {
            first = next;
            continue;
        }
        shape[0] = shape[0] ? shape[0] : so_far;
        shape[next - first] = more;
        problem->axes[next].kind = CLAVE_FFT_BATCH;
        for (fft_array *array = arrays; array < arrays + 2; array++) {
            array->counts[first] *= more;
            array->counts[next] = 1;
        }
    }
}

/* Fourier transforms, cosines and sines: one axis after another. */
static clave_status add_transforms(fft_planner *p, const clave_fft_transform *problem,
                                   int64_t shapes[FFT_AXES][FFT_MAX_FACTORS]) {
    fft_schedule *schedule = p->schedule;
    const fft_array *input = &schedule->arrays[FFT_LOAD], *output = &schedule->arrays[FFT_STORE];
    for (int turn = 0; turn < problem->axis_count; turn++) {
        int axis = p->axis = problem->to_real ? problem->axis_count - 1 - turn : turn;
        const clave_fft_axis *a = &problem->axes[axis];
        bool complex_axis = a->kind == CLAVE_FFT_COMPLEX;
        if (a->kind == CLAVE_FFT_BATCH ||
            (complex_axis && a->length == 1 && (schedule->count > 0 || problem->to_real)))
            continue;
        fft_recipe recipe = fft_transform_recipe(problem, axis);
        fft_pass *first = &schedule->passes[schedule->count];
        clave_status status = CLAVE_OK;
        int64_t points = input->counts[axis];
        if (shapes[axis][0])
            memcpy(fft_add_pass(p, points, 1, points)->shape, shapes[axis], sizeof *shapes);
        else
            status = fft_add_core(p, recipe.core, recipe.length);
        if (status != CLAVE_OK)
            return status;
        /* An inverse is the conjugate of the forward transform of the conjugate. */
        recipe.terms[FFT_OF_INPUT].conjugate = problem->to_real && first == schedule->passes;
        fft_load_terms(first, recipe.terms[FFT_OF_INPUT], input->counts[axis],
                       input->real && !complex_axis);
        fft_store_terms(p, recipe.terms[FFT_OF_OUTPUT], output->counts[axis],
                        output->real && !complex_axis);
        schedule->scale *= recipe.scale;
    }
    schedule->scale *= fft_norm(problem);
    return CLAVE_OK;
}

/* How a convolution takes one of its axes. The filter's passes and the data's must agree on it. */
typedef struct {
    int axis;
    bool real;
    fft_recipe recipe;
    fft_split split;
} convolved_axis;

/* The way for a real circular axis. A long one that is alone gets imaginary parts of zero. */
static fft_core real_core_for(const fft_limits *limits, int64_t length, bool alone) {
    if (!alone)
        return FFT_FROM_REALS;
    bool fits = length % 2 == 0 && length / 2 * limits->lanes <= limits->max_points;
    return fits ? FFT_BETWEEN_PAIRS : FFT_BETWEEN_POINTS;
}

/* Lists the convolved axes, and lays out the spectrum. */
static int study_convolution(const fft_limits *limits, const clave_fft_transform *problem,
                             convolved_axis *list, fft_array *spectrum) {
    int count = 0;
    for (int axis = 0; axis < problem->axis_count; axis++)
        if (problem->axes[axis].kind != CLAVE_FFT_BATCH)
            list[count++] = (convolved_axis){.axis = axis};
    list[0].real = !is_complex(problem->precision);
    fft_core core = real_core_for(limits, problem->axes[list[0].axis].length, count == 1);
    fft_array data = fft_array_of(problem, FFT_OF_INPUT);
    *spectrum = (fft_array){0};
    memcpy(spectrum->counts, fft_array_of(problem, FFT_OF_FILTER).counts, sizeof spectrum->counts);
    for (convolved_axis *c = list; c < list + count; c++) {
        c->recipe = fft_convolution_recipe(problem, c->axis, c->real ? &core : NULL);
        data.counts[c->axis] = spectrum->counts[c->axis] =
            c->recipe.core == FFT_FROM_REALS ? c->recipe.length / 2 + 1 : c->recipe.length;
    }
    fft_array_pack(spectrum);
    for (convolved_axis *c = list; c < list + count; c++) {
        int64_t length = c->recipe.length, stride = fft_product(data.counts, c->axis);
        int64_t lines = stride * fft_product(data.counts + c->axis + 1, FFT_AXES - c->axis - 1);
        c->split = c->recipe.core != FFT_BETWEEN_POINTS
                       ? (fft_split){.factors = {length}}
                       : fft_choose_filter_split(limits, length, lines, stride > 1 ? stride : 0);
    }
    return count;
}

static clave_status add_way_in(fft_planner *p, const convolved_axis *c, fft_operand source) {
    fft_pass *first = &p->schedule->passes[p->schedule->count];
    p->axis = c->axis;
    int64_t count = p->array.counts[c->axis];
    clave_status status = CLAVE_OK;
    if (!isfinite(c->split.cost))
        return fft_refuse_length(p->limits, c->recipe.length);
    if (c->recipe.core == FFT_FROM_REALS)
        status = fft_add_core(p, FFT_FROM_REALS, c->recipe.length);
    else
        fft_add_inward(p, c->split.factors);
    fft_load_terms(first, c->recipe.terms[source], count, c->real);
    p->schedule->scale *= source == FFT_OF_FILTER ? c->recipe.scale : 1;
    return status;
}

static clave_status add_way_out(fft_planner *p, const convolved_axis *c, bool innermost) {
    p->axis = c->axis;
    clave_status status = CLAVE_OK;
    if (c->recipe.core == FFT_FROM_REALS)
        status = fft_add_core(p, FFT_TO_REALS, c->recipe.length);
    else
        fft_add_outward(p, c->split.factors, innermost);
    fft_store_terms(p, c->recipe.terms[FFT_OF_OUTPUT],
                    p->schedule->arrays[FFT_STORE].counts[c->axis], c->real);
    return status;
}

/* In along each axis, and out again in the opposite order. The innermost pass does both, around the
 * filter. The filter's own passes end there. Between there and the last store, data is conjugate.
 */
static clave_status add_convolution(fft_planner *p, const clave_fft_transform *problem,
                                    fft_operand source) {
    fft_schedule *schedule = p->schedule;
    convolved_axis list[FFT_AXES] = {{0}};
    int count = study_convolution(p->limits, problem, list, &schedule->spectrum);
    clave_status status = CLAVE_OK;
    if (!list[0].real) {
        list[0].recipe.terms[FFT_OF_FILTER].conjugate = problem->correlate;
        list[0].recipe.terms[FFT_OF_OUTPUT].conjugate = true;
    }
    for (int i = 0; i < count && status == CLAVE_OK; i++)
        status = add_way_in(p, &list[i], source);
    if (source == FFT_OF_FILTER)
        schedule->arrays[FFT_STORE] = schedule->spectrum;
    if (source == FFT_OF_FILTER || status != CLAVE_OK)
        return status;
    fft_pass *innermost = fft_last_pass(p);
    innermost->convolve = innermost->reads_spectrum = true;
    innermost->joins_pairs = list[0].recipe.core == FFT_BETWEEN_PAIRS;
    for (int i = count - 1; i >= 0; i--) /* only the first axis, the real one, can fail */
        status = add_way_out(p, &list[i], i == count - 1);
    return status;
}

/* The one pass goes to the workspace, and a pass of length 1 copies it back. */
static void add_copy(fft_planner *p) {
    bool real = fft_last_pass(p)->stores_reals;
    p->axis = fft_last_pass(p)->axis;
    int64_t count = p->array.counts[p->axis];
    fft_pass *copy = fft_add_pass(p, 1, count, count);
    copy->stores_reals = real;
    copy->sides[FFT_LOAD].format = copy->sides[FFT_STORE].format =
        real ? FFT_REAL_ONLY : FFT_INTERLEAVED;
}

static void start_schedule(const clave_fft_transform *problem, const clave_fft_transform *sorted,
                           fft_operand source, fft_schedule *schedule) {
    const clave_fft_callback *callbacks[] = {&problem->input.callback, &problem->output.callback};
    bool of_input = source == FFT_OF_INPUT;
    schedule->arrays[FFT_LOAD] = fft_array_of(sorted, source);
    schedule->arrays[FFT_STORE] = fft_array_of(sorted, FFT_OF_OUTPUT);
    schedule->spectrum = (fft_array){0};
    schedule->runs_both_ways = fft_runs_both_ways(problem);
    schedule->in_place = of_input && problem->in_place;
    for (int side = FFT_LOAD; side <= FFT_STORE; side++)
        schedule->callbacks[side] = of_input && callbacks[side]->source ? callbacks[side] : NULL;
    schedule->count = 0;
    schedule->scale = 1;
}

int64_t fft_skipped(const fft_schedule *schedule, const fft_side *side, int64_t start) {
    int64_t parts = side->format == FFT_INTERLEAVED ? 1 : 2;
    return start * side->round_stride +
           (side->home == FFT_WORK_B ? schedule->work_points[0] * parts : 0);
}

clave_status fft_make_schedule(const clave_fft_transform *problem, fft_operand source,
                               const fft_limits *limits, fft_schedule *schedule) {
    clave_fft_transform sorted = *problem;
    int64_t shapes[FFT_AXES][FFT_MAX_FACTORS] = {{0}};
    sort_axes(&sorted);
    start_schedule(problem, &sorted, source, schedule);
    join_axes(limits, &sorted, schedule->arrays, shapes);
    fft_planner p = {.limits = limits,
                     .schedule = schedule,
                     .array = schedule->arrays[problem->to_real ? FFT_LOAD : FFT_STORE]};
    memcpy(p.array.counts, schedule->arrays[FFT_LOAD].counts, sizeof p.array.counts);
    clave_status status = fft_family_of(problem) == FFT_CONVOLUTION
                              ? add_convolution(&p, &sorted, source)
                              : add_transforms(&p, &sorted, shapes);
    if (status != CLAVE_OK)
        return status;
    if (schedule->count == 1 && schedule->in_place && !fft_runs_in_place(schedule))
        add_copy(&p);
    fft_route(schedule, sorted.axes[0].kind == CLAVE_FFT_REAL && sorted.axes[0].length % 2 != 0,
              limits->lanes);
    for (fft_pass *pass = schedule->passes; pass < schedule->passes + schedule->count; pass++) {
        pass->tile = fft_choose_tile(limits, pass, 0);
        if (pass->tile.local_bytes > limits->local_bytes)
            return fail(CLAVE_UNSUPPORTED, "lengths",
                        "a pass needs %" PRId64 " bytes of local memory, and %" PRId64 " are free",
                        pass->tile.local_bytes, limits->local_bytes);
    }
    fft_link_passes(limits, schedule);
    return CLAVE_OK;
}
