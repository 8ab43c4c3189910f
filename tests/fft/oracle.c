#include "oracle.h"

#include "layout.h"
#include "support/device.h"

#include <fftw3.h>
#include <stdlib.h>

typedef struct {
    fftw_iodim64 axes[AXES]; /* the batch, then the slowest axis */
    int sign;                /* 0 for a real transform */
    bool to_real;
    void *in, *out;
} request;

static void in_float(const request *r) {
    const fftw_iodim64 *axes = r->axes + 1;
    fftwf_plan plan =
        r->sign ? fftwf_plan_guru64_dft(3, axes, 1, r->axes, r->in, r->out, r->sign, FFTW_ESTIMATE)
        : r->to_real ? fftwf_plan_guru64_dft_c2r(3, axes, 1, r->axes, r->in, r->out, FFTW_ESTIMATE)
                     : fftwf_plan_guru64_dft_r2c(3, axes, 1, r->axes, r->in, r->out, FFTW_ESTIMATE);
    fftwf_execute(plan);
    fftwf_destroy_plan(plan);
}

static void in_double(const request *r) {
    const fftw_iodim64 *axes = r->axes + 1;
    fftw_plan plan =
        r->sign ? fftw_plan_guru64_dft(3, axes, 1, r->axes, r->in, r->out, r->sign, FFTW_ESTIMATE)
        : r->to_real ? fftw_plan_guru64_dft_c2r(3, axes, 1, r->axes, r->in, r->out, FFTW_ESTIMATE)
                     : fftw_plan_guru64_dft_r2c(3, axes, 1, r->axes, r->in, r->out, FFTW_ESTIMATE);
    fftw_execute(plan);
    fftw_destroy_plan(plan);
}

static void in_long_double(const request *r) {
    const fftw_iodim64 *axes = r->axes + 1;
    fftwl_plan plan =
        r->sign ? fftwl_plan_guru64_dft(3, axes, 1, r->axes, r->in, r->out, r->sign, FFTW_ESTIMATE)
        : r->to_real ? fftwl_plan_guru64_dft_c2r(3, axes, 1, r->axes, r->in, r->out, FFTW_ESTIMATE)
                     : fftwl_plan_guru64_dft_r2c(3, axes, 1, r->axes, r->in, r->out, FFTW_ESTIMATE);
    fftwl_execute(plan);
    fftwl_destroy_plan(plan);
}

long double *oracle(const clave_fft_problem *problem, clave_fft_direction direction,
                    arithmetic type, const double *input) {
    side from = side_of(problem, false), to = side_of(problem, true);
    size_t in_count = (size_t)(from.elements * from.parts);
    size_t out_count = (size_t)(to.elements * to.parts);
    long double *result = calloc(out_count, sizeof *result);
    request r = {.to_real = problem->to_real,
                 .in = calloc(in_count, sizeof(long double)),
                 .out = calloc(out_count, sizeof(long double))};
    assert_true(result && r.in && r.out);
    if (!is_real_problem(problem))
        r.sign = direction == CLAVE_FORWARD ? FFTW_FORWARD : FFTW_BACKWARD;
    for (int64_t axis = 0, in_stride = 1, out_stride = 1; axis < AXES; axis++) {
        int64_t length = axis == 0 ? problem->lengths[0] : from.counts[axis];
        r.axes[AXES - 1 - axis] = (fftw_iodim64){length, in_stride, out_stride};
        in_stride *= from.counts[axis];
        out_stride *= to.counts[axis];
    }
    for (size_t i = 0; i < in_count; i++) {
        if (type == IN_FLOAT)
            ((float *)r.in)[i] = (float)input[i];
        else if (type == IN_DOUBLE)
            ((double *)r.in)[i] = input[i];
        else
            ((long double *)r.in)[i] = input[i];
    }
    (type == IN_FLOAT ? in_float : type == IN_DOUBLE ? in_double : in_long_double)(&r);
    for (size_t i = 0; i < out_count; i++)
        result[i] = type == IN_FLOAT    ? ((float *)r.out)[i]
                    : type == IN_DOUBLE ? ((double *)r.out)[i]
                                        : ((long double *)r.out)[i];
    free(r.in);
    free(r.out);
    return result;
}
