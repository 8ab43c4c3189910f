/* Calls whose copies do not fit their workspace at once, and so go in pieces. */
#include "array.h"

#include <stdlib.h>

/* Every pixel is its own number, and each kernel picks one tap of the window, so the result is the
 * image, shifted. The windows of each image take 100 MB. */
static void convgemm_takes_a_large_image_in_runs(void **state) {
    (void)state;
    enum { HEIGHT = 601, WIDTH = 517, PIXELS = HEIGHT * WIDTH, WINDOW = 9, TAPS = 81, BATCH = 2 };
    static const int64_t picked[] = {0, TAPS - 1};
    double complex *values = calloc((size_t)PIXELS * BATCH, sizeof *values), taps[2 * TAPS] = {0};
    for (int i = 0; i < PIXELS * BATCH; i++)
        values[i] = i + 1;
    taps[picked[0]] = taps[TAPS + picked[1]] = 1;
    clave_precision p = CLAVE_SINGLE;
    const int64_t pixels = PIXELS, results = 2 * pixels * BATCH;
    clave_view image = clave_vector(p, array_of(p, values, pixels * BATCH), 0, PIXELS, 1);
    clave_view kernels =
        clave_matrix(p, array_of(p, taps, COUNT(taps)), 0, CLAVE_COLUMN_MAJOR, TAPS, 2, TAPS);
    clave_view result =
        clave_matrix(p, array_filled(p, NAN, results), 0, CLAVE_COLUMN_MAJOR, PIXELS, 2, PIXELS);
    clave_convolution geometry = {1, HEIGHT, WIDTH, WINDOW, WINDOW, 4,
                                  4, 1,      1,     1,      1,      .flip = false};
    assert_ok(clave_convgemm(&device.call, &geometry, clave_batched(image, BATCH, PIXELS), kernels,
                             clave_batched(result, BATCH, 2 * pixels)));

    double complex *got = array_take(p, result.buffer, results);
    for (int64_t i = 0; i < results; i++) {
        int64_t tap = picked[i / PIXELS % 2];
        int64_t y = i % PIXELS / WIDTH + tap / WINDOW - 4, x = i % WIDTH + tap % WINDOW - 4;
        bool inside = y >= 0 && y < HEIGHT && x >= 0 && x < WIDTH;
        if (got[i] != (inside ? values[i / PIXELS / 2 * PIXELS + y * WIDTH + x] : 0))
            fail_msg("element %ld is %g", (long)i, creal(got[i]));
    }
    clReleaseMemObject(image.buffer);
    clReleaseMemObject(kernels.buffer);
    free(got);
    free(values);
}

/* Member b of A starts b elements into a ramp, and x picks its first column. Spelled out, the batch
 * takes 69 MB. */
static void a_batch_of_overlapping_structures(void **state) {
    (void)state;
    enum { N = 128, BATCH = 1050, ELEMENTS = N * BATCH };
    double complex *ramp = calloc(ELEMENTS, sizeof *ramp), first[N] = {1};
    for (int i = 0; i < ELEMENTS; i++)
        ramp[i] = i;
    clave_precision p = CLAVE_SINGLE;
    clave_view a = clave_matrix(p, array_of(p, ramp, ELEMENTS), 0, CLAVE_COLUMN_MAJOR, N, N, N);
    clave_view x = clave_vector(p, array_of(p, first, N), 0, N, 1);
    clave_view y = clave_vector(p, array_filled(p, NAN, ELEMENTS), 0, N, 1);
    a = clave_structured(a, CLAVE_SYMMETRIC, CLAVE_LOWER);
    assert_ok(clave_gemm(&device.call, (clave_scalar){1, 0}, clave_batched(a, BATCH, 1),
                         clave_batched(x, BATCH, 0), (clave_scalar){0, 0},
                         clave_batched(y, BATCH, N)));
    double complex *got = array_take(p, y.buffer, ELEMENTS);
    for (int i = 0; i < ELEMENTS; i++)
        assert_true(got[i] == ramp[i / N + i % N]);
    clReleaseMemObject(a.buffer);
    clReleaseMemObject(x.buffer);
    free(got);
    free(ramp);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(convgemm_takes_a_large_image_in_runs),
                                       cmocka_unit_test(a_batch_of_overlapping_structures)};
    return cmocka_run_group_tests(tests, open_device, close_device);
}
