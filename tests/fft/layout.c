#include "layout.h"

#include "support/random.h"

bool is_real_problem(const clave_fft_problem *problem) {
    return problem->precision == CLAVE_SINGLE || problem->precision == CLAVE_DOUBLE;
}

bool is_double_problem(const clave_fft_problem *problem) {
    return problem->precision == CLAVE_DOUBLE || problem->precision == CLAVE_COMPLEX_DOUBLE;
}

side side_of(const clave_fft_problem *problem, bool output) {
    const clave_fft_layout *layout = output ? &problem->output : &problem->input;
    bool real = is_real_problem(problem);
    side s = {.elements = 1,
              .parts = real && output == problem->to_real ? 1 : 2,
              .planar = layout->planar};
    for (int axis = 0; axis < AXES; axis++) {
        int64_t count = axis < AXES - 1 ? problem->lengths[axis] : problem->batch;
        s.counts[axis] = axis == 0 && real && s.parts == 2 ? count / 2 + 1 : count ? count : 1;
        s.strides[axis] = axis < AXES - 1 ? layout->strides[axis] : layout->distance;
        s.elements *= s.counts[axis];
        *(s.strides[axis] < 0 ? &s.least : &s.greatest) += (s.counts[axis] - 1) * s.strides[axis];
    }
    return s;
}

int64_t index_of(const side *s, int64_t element) {
    int64_t index = 0;
    for (int axis = 0; axis < AXES; axis++) {
        index += element % s->counts[axis] * s->strides[axis];
        element /= s->counts[axis];
    }
    return index;
}

static void draw_strides(uint64_t *seed, clave_fft_problem *problem, bool output) {
    clave_fft_layout *layout = output ? &problem->output : &problem->input;
    side s = side_of(problem, output);
    int order[AXES] = {0, 1, 2, 3};
    for (int i = one_in(seed, 2) ? AXES - 1 : 0; i > 0; i--) {
        int64_t other = random_between(seed, 0, i);
        int axis = order[other];
        order[other] = order[i];
        order[i] = axis;
    }
    int64_t stride = one_in(seed, 4) ? 2 : 1;
    for (int i = 0; i < AXES; i++) {
        int axis = order[i];
        *(axis < AXES - 1 ? &layout->strides[axis] : &layout->distance) =
            one_in(seed, 6) ? -stride : stride;
        if (s.counts[axis] > 1)
            stride = stride * s.counts[axis] + random_between(seed, 0, 2);
    }
}

void draw_layout(uint64_t *seed, clave_fft_problem *problem) {
    bool real = is_real_problem(problem);
    problem->in_place = one_in(seed, 3);
    problem->input.planar = one_in(seed, 3) && !(real && (!problem->to_real || problem->in_place));
    problem->output.planar =
        problem->in_place ? problem->input.planar : one_in(seed, 3) && !(real && problem->to_real);
    for (int output = 0; output < 2; output++)
        if (!one_in(seed, 3))
            draw_strides(seed, problem, output);
    if (problem->in_place && !real && one_in(seed, 2))
        problem->output = problem->input;
    problem->forward_scale = one_in(seed, 2) ? 0 : 0.25;
    problem->inverse_scale = one_in(seed, 2) ? 0 : -8;
}

void set_kind(clave_fft_problem *problem, int64_t kind) {
    problem->precision = (clave_precision) "czsdsd"[kind];
    problem->to_real = kind >= 4;
}

bool is_smooth(int64_t length) {
    for (int factor = 2; factor <= 13 && length > 0; factor++)
        while (length % factor == 0)
            length /= factor;
    return length <= 1;
}
