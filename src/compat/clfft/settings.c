/* Reading and changing a plan's settings, with the codes that clFFT gives for bad values. */
#include "compat/clfft/plans.h"

#include <stdlib.h>
#include <string.h>

/* Where a setting lies in plan_settings. */
typedef struct {
    size_t offset, bytes;
} field;

#define FIELD(name) ((field){offsetof(plan_settings, name), sizeof((plan_settings){0}.name)})

static clfftStatus get(clfftPlanHandle handle, field which, void *value) {
    if (!value)
        return refuse_null();
    clfft_plan *plan = open_plan(handle);
    if (!plan)
        return CLFFT_INVALID_PLAN;
    memcpy(value, (char *)&plan->settings + which.offset, which.bytes);
    return close_plan(plan, CLFFT_SUCCESS);
}

static clfftStatus set(clfftPlanHandle handle, field which, const void *value) {
    clfft_plan *plan = open_plan(handle);
    if (!plan)
        return CLFFT_INVALID_PLAN;
    memcpy((char *)&plan->settings + which.offset, value, which.bytes);
    unbake(plan);
    return close_plan(plan, CLFFT_SUCCESS);
}

static field first_axes(field array, clfftDim dim) {
    return (field){array.offset, dim * sizeof(size_t)};
}

static clfftStatus get_axes(clfftPlanHandle handle, field array, clfftDim dim, size_t *values) {
    clfftDim own;
    clfftStatus status = get(handle, FIELD(dim), &own);
    if (status == CLFFT_SUCCESS)
        status = check_axes(dim, values);
    if (status != CLFFT_SUCCESS)
        return status;
    return dim > own ? refuse_fft(CLFFT_INVALID_ARG_INDEX, "the plan has fewer axes")
                     : get(handle, first_axes(array, dim), values);
}

static clfftStatus set_axes(clfftPlanHandle handle, field array, clfftDim dim,
                            const size_t *values) {
    clfftStatus status = check_axes(dim, values);
    return status != CLFFT_SUCCESS ? status : set(handle, first_axes(array, dim), values);
}

/* An option's values run from 1 to just before its end mark. */
static bool is_option(unsigned value, unsigned end) {
    return value >= 1 && value < end;
}

static clfftStatus refuse_unknown(const char *cause) {
    return refuse_fft(CLFFT_INVALID_ARG_VALUE, cause);
}

clfftStatus clfftGetPlanContext(clfftPlanHandle handle, cl_context *context) {
    return get(handle, FIELD(context), context);
}

clfftStatus clfftGetPlanPrecision(clfftPlanHandle handle, clfftPrecision *precision) {
    return get(handle, FIELD(precision), precision);
}

clfftStatus clfftSetPlanPrecision(clfftPlanHandle handle, clfftPrecision precision) {
    if (!is_option(precision, ENDPRECISION))
        return refuse_unknown("the precision is unknown");
    if (precision == CLFFT_SINGLE_FAST || precision == CLFFT_DOUBLE_FAST)
        return refuse_fft(CLFFT_NOTIMPLEMENTED, "the _FAST precisions do not exist");
    return set(handle, FIELD(precision), &precision);
}

static field scale_field(clfftDirection direction) {
    return direction == CLFFT_FORWARD ? FIELD(scales[CLAVE_FORWARD]) : FIELD(scales[CLAVE_INVERSE]);
}

clfftStatus clfftGetPlanScale(clfftPlanHandle handle, clfftDirection direction, cl_float *scale) {
    if (direction >= ENDDIRECTION)
        return refuse_unknown("the direction is unknown");
    double wide;
    clfftStatus status = scale ? get(handle, scale_field(direction), &wide) : refuse_null();
    if (status == CLFFT_SUCCESS)
        *scale = (cl_float)wide;
    return status;
}

clfftStatus clfftSetPlanScale(clfftPlanHandle handle, clfftDirection direction, cl_float scale) {
    if (direction >= ENDDIRECTION)
        return refuse_unknown("the direction is unknown");
    return set(handle, scale_field(direction), &(double){scale});
}

clfftStatus clfftGetPlanBatchSize(clfftPlanHandle handle, size_t *batch) {
    return get(handle, FIELD(batch), batch);
}

clfftStatus clfftSetPlanBatchSize(clfftPlanHandle handle, size_t batch) {
    return set(handle, FIELD(batch), &batch);
}

clfftStatus clfftGetPlanDim(clfftPlanHandle handle, clfftDim *dim, cl_uint *rank) {
    clfftStatus status = rank ? get(handle, FIELD(dim), dim) : refuse_null();
    if (status == CLFFT_SUCCESS)
        *rank = *dim;
    return status;
}

clfftStatus clfftSetPlanDim(clfftPlanHandle handle, clfftDim dim) {
    clfftStatus status = check_axes(dim, &(size_t){0});
    return status != CLFFT_SUCCESS ? status : set(handle, FIELD(dim), &dim);
}

clfftStatus clfftGetPlanLength(clfftPlanHandle handle, clfftDim dim, size_t *lengths) {
    return get_axes(handle, FIELD(lengths), dim, lengths);
}

clfftStatus clfftSetPlanLength(clfftPlanHandle handle, clfftDim dim, const size_t *lengths) {
    clfftStatus status = check_lengths(dim, lengths);
    if (status == CLFFT_SUCCESS)
        status = set_axes(handle, FIELD(lengths), dim, lengths);
    return status != CLFFT_SUCCESS ? status : clfftSetPlanDim(handle, dim);
}

clfftStatus clfftGetPlanInStride(clfftPlanHandle handle, clfftDim dim, size_t *strides) {
    return get_axes(handle, FIELD(strides[INPUT]), dim, strides);
}

clfftStatus clfftSetPlanInStride(clfftPlanHandle handle, clfftDim dim, size_t *strides) {
    return set_axes(handle, FIELD(strides[INPUT]), dim, strides);
}

clfftStatus clfftGetPlanOutStride(clfftPlanHandle handle, clfftDim dim, size_t *strides) {
    return get_axes(handle, FIELD(strides[OUTPUT]), dim, strides);
}

clfftStatus clfftSetPlanOutStride(clfftPlanHandle handle, clfftDim dim, size_t *strides) {
    return set_axes(handle, FIELD(strides[OUTPUT]), dim, strides);
}

clfftStatus clfftGetPlanDistance(clfftPlanHandle handle, size_t *input, size_t *output) {
    clfftStatus status = get(handle, FIELD(distances[INPUT]), input);
    return status != CLFFT_SUCCESS ? status : get(handle, FIELD(distances[OUTPUT]), output);
}

clfftStatus clfftSetPlanDistance(clfftPlanHandle handle, size_t input, size_t output) {
    return set(handle, FIELD(distances), (size_t[]){input, output});
}

clfftStatus clfftGetLayout(clfftPlanHandle handle, clfftLayout *input, clfftLayout *output) {
    clfftStatus status = get(handle, FIELD(layouts[INPUT]), input);
    return status != CLFFT_SUCCESS ? status : get(handle, FIELD(layouts[OUTPUT]), output);
}

clfftStatus clfftSetLayout(clfftPlanHandle handle, clfftLayout input, clfftLayout output) {
    static const int kinds[ENDLAYOUT] = {
        [CLFFT_REAL] = 1, [CLFFT_HERMITIAN_INTERLEAVED] = -1, [CLFFT_HERMITIAN_PLANAR] = -1};
    if (!is_option(input, ENDLAYOUT) || !is_option(output, ENDLAYOUT))
        return refuse_unknown("a layout is unknown");
    if (kinds[input] != -kinds[output])
        return refuse_fft(CLFFT_NOTIMPLEMENTED,
                          "complex data stays complex, and real data turns Hermitian or back");
    return set(handle, FIELD(layouts), (clfftLayout[]){input, output});
}

clfftStatus clfftGetResultLocation(clfftPlanHandle handle, clfftResultLocation *location) {
    return get(handle, FIELD(location), location);
}

clfftStatus clfftSetResultLocation(clfftPlanHandle handle, clfftResultLocation location) {
    if (location >= ENDPLACE) /* clFFT takes 0, and then works out of place */
        return refuse_unknown("the result location is unknown");
    return set(handle, FIELD(location), &location);
}

clfftStatus clfftGetPlanTransposeResult(clfftPlanHandle handle, clfftResultTransposed *transposed) {
    return get(handle, FIELD(transposed), transposed);
}

clfftStatus clfftSetPlanTransposeResult(clfftPlanHandle handle, clfftResultTransposed transposed) {
    if (!is_option(transposed, ENDTRANSPOSED))
        return refuse_unknown("the transposition is unknown");
    return set(handle, FIELD(transposed), &transposed);
}

static clfftStatus set_code(clfft_plan *plan, plan_callback *callback, const char *name,
                            const char *source, int local_bytes) {
    /* Programs set the same callback again just to change its user data. */
    if (callback->name && strcmp(callback->name, name) == 0 &&
        strcmp(callback->source, source) == 0 && callback->local_bytes == local_bytes)
        return CLFFT_SUCCESS;
    plan_callback fresh = {strdup(name), strdup(source), local_bytes, NULL};
    bool copied = fresh.name && fresh.source;
    plan_callback unwanted = copied ? *callback : fresh;
    free(unwanted.name);
    free(unwanted.source);
    if (!copied)
        return refuse_memory();
    *callback = fresh;
    unbake(plan);
    return CLFFT_SUCCESS;
}

clfftStatus clfftSetPlanCallback(clfftPlanHandle handle, const char *name, const char *source,
                                 int local_bytes, clfftCallbackType type, cl_mem *user_data,
                                 int user_data_count) {
    if (!name || !source || user_data_count < 0 || type > POSTCALLBACK)
        return refuse_unknown("a callback needs a name, a source, a type and a count of buffers");
    if (user_data_count > 1)
        return refuse_fft(CLFFT_NOTIMPLEMENTED, "a callback takes one buffer of user data");
    clfft_plan *plan = open_plan(handle);
    if (!plan)
        return CLFFT_INVALID_PLAN;
    plan_callback *callback = &plan->callbacks[type == PRECALLBACK ? INPUT : OUTPUT];
    clfftStatus status = set_code(plan, callback, name, source, local_bytes > 0 ? local_bytes : 0);
    if (status == CLFFT_SUCCESS)
        callback->user_data = user_data ? user_data[0] : NULL;
    return close_plan(plan, status);
}
