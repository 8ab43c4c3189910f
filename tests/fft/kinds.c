/* What only a clave_fft_transform can ask for, against FFTW. Every pass costs a compilation, so one
 * transform often has axes of several kinds. */
#include "layout.h"
#include "support/device.h"
#include "trial.h"

typedef struct {
    char precision;
    unsigned options;
    clave_fft_axis axes[AXES];
} shape;

enum {
    TO_REAL = 1,
    IN_PLACE = 2,
    HALF = 4,
    ORTHONORMAL = 8,
    CORRELATE = 16,
    OWN_FILTERS = 32,
    DRAWN = 64,
    CALLBACKS = 128
};

#define AXIS(name, ...)                                                                            \
    { .kind = CLAVE_FFT_##name, .length = __VA_ARGS__ }

static void try_shapes(uint64_t seed, const shape *shapes) {
    for (const shape *s = shapes; s->precision; s++) {
        clave_fft_transform problem = {.precision = (clave_precision)s->precision,
                                       .to_real = s->options & TO_REAL,
                                       .in_place = s->options & IN_PLACE,
                                       .half = s->options & HALF,
                                       .orthonormal = s->options & ORTHONORMAL,
                                       .correlate = s->options & CORRELATE};
        for (const clave_fft_axis *a = s->axes; a < s->axes + AXES && a->length; a++)
            problem.axes[problem.axis_count++] = *a;
        assert_ok(clave_fft_pack(&problem));
        if (s->options & OWN_FILTERS)
            problem.axes[problem.axis_count - 1].filter_stride = side_of(&problem, FILTER).elements;
        if (s->options & DRAWN)
            draw_layout(&seed, &problem);
        if (s->options & CALLBACKS)
            add_callbacks(&problem);
        try_problem(&seed, problem);
    }
}

static void any_axes(void **state) {
    (void)state;
    try_shapes(1,
               (const shape[]){{'c',
                                DRAWN | ORTHONORMAL,
                                {AXIS(BATCH, 2), AXIS(BATCH, 3),
                                 AXIS(COMPLEX, 12, .input_length = 7), AXIS(BATCH, 2),
                                 AXIS(COMPLEX, 1), AXIS(BATCH, 2), AXIS(BATCH, 3), AXIS(BATCH, 2)}},
                               {'s', HALF, {AXIS(BATCH, 19), AXIS(REAL, 20, .input_length = 13)}},
                               {'d', TO_REAL, {AXIS(REAL, 45, .input_length = 20), AXIS(BATCH, 3)}},
                               {0}});
}

static void small_axes_together(void **state) {
    (void)state;
    try_shapes(2, (const shape[]){
                      {'c',
                       HALF | IN_PLACE,
                       {AXIS(COMPLEX, 18), AXIS(COMPLEX, 2), AXIS(COMPLEX, 20), AXIS(BATCH, 17)}},
                      {'s', 0, {AXIS(REAL, 12), AXIS(COMPLEX, 4), AXIS(BATCH, 101)}},
                      {0}});
}

static void cosines_and_sines(void **state) {
    (void)state;
    try_shapes(
        3, (const shape[]){
               {'s', ORTHONORMAL, {AXIS(DCT2, 72), AXIS(DST3, 6), AXIS(DCT1, 5)}},
               {'d', ORTHONORMAL | IN_PLACE, {AXIS(DST4, 40), AXIS(DCT3, 5), AXIS(DST1, 3)}},
               {'s', CALLBACKS, {AXIS(DCT4, 9, .input_length = 6), AXIS(DST2, 4), AXIS(BATCH, 3)}},
               {'s', 0, {AXIS(DCT3, 4608)}},
               {0}});
}

static void convolutions(void **state) {
    (void)state;
    try_shapes(4,
               (const shape[]){
                   {'c',
                    OWN_FILTERS | CORRELATE,
                    {AXIS(CIRCULAR, 32, .filter_length = 20, .output_start = 3), AXIS(BATCH, 19)}},
                   {'d', IN_PLACE, {AXIS(CIRCULAR, 48), AXIS(BATCH, 9)}},
                   {'s',
                    CORRELATE,
                    {AXIS(PADDED, 21, .filter_length = 8, .output_start = 3, .output_length = 21),
                     AXIS(CIRCULAR, 17)}},
                   {0}});
}

/* The filter's taps change places in the first of that axis's passes, which is not the first. */
static void correlation_with_a_long_second_axis(void **state) {
    (void)state;
    try_shapes(6,
               (const shape[]){{'z', CORRELATE, {AXIS(CIRCULAR, 2), AXIS(CIRCULAR, 16384)}}, {0}});
}

/* On the portable path, it is too long for the tile. */
static void line_in_slices(void **state) {
    (void)state;
    try_shapes(5, (const shape[]){{'z', IN_PLACE, {AXIS(COMPLEX, 5120), AXIS(BATCH, 2)}}, {0}});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_axes),          cmocka_unit_test(small_axes_together),
        cmocka_unit_test(cosines_and_sines), cmocka_unit_test(convolutions),
        cmocka_unit_test(line_in_slices),    cmocka_unit_test(correlation_with_a_long_second_axis),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
