/* The long sweep: every length from 1 to 1024, 300 random lengths up to 2^24, and 200 random shapes
 * and layouts. `fft_sweep SHARE SHARES [SEED]` runs the cases whose number leaves that remainder.
 */
#include "layout.h"
#include "support/device.h"
#include "support/random.h"
#include "trial.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SHORT_CASES = 1024, LONG_CASES = 300, SHAPED_CASES = 200 };

static long share = 0, shares = 1, first_seed = 0;

/* Uniform in the logarithm. Half of the lengths are made smooth, which few long ones are. */
static int64_t draw_length(uint64_t *seed, double low_bits, double high_bits) {
    double bits = low_bits + (high_bits - low_bits) * (random_real(seed) + 1) / 2;
    int64_t length = (int64_t)exp2(bits);
    for (bool smooth = random_between(seed, 0, 1); smooth && !is_smooth(length);)
        length--;
    return length;
}

static clave_fft_problem draw_case(uint64_t *seed, long number) {
    clave_fft_problem problem = {.batch = random_between(seed, 1, 20)};
    set_kind(&problem, random_between(seed, 0, KINDS - 1));
    if (number < SHORT_CASES) {
        problem.lengths[0] = number + 1;
    } else if (number < SHORT_CASES + LONG_CASES) {
        problem.lengths[0] = draw_length(seed, 10, 24);
        problem.batch = problem.lengths[0] < 100000 ? problem.batch % 4 + 1 : 1;
    } else {
        double bits = 17;
        for (int64_t axis = 0, rank = random_between(seed, 1, 3); axis < rank; axis++) {
            problem.lengths[axis] = draw_length(seed, 0, bits);
            bits -= log2((double)problem.lengths[axis]);
        }
        problem.batch = bits > 4 ? problem.batch : 2;
        draw_layout(seed, &problem);
        if (random_between(seed, 0, 3) == 0)
            add_callbacks(&problem);
    }
    return problem;
}

static void sweep(void **state) {
    (void)state;
    double worst = 0;
    long count = 0;
    for (long number = share; number < SHORT_CASES + LONG_CASES + SHAPED_CASES; number += shares) {
        uint64_t seed = (uint64_t)(first_seed << 32 | number);
        clave_fft_problem problem = draw_case(&seed, number);
        worst = fmax(worst, try_problem(&seed, problem));
        count++;
    }
    print_message("share %ld: %ld cases, the worst at %.2f of its bound\n", share, count, worst);
}

int main(int argc, char **argv) {
    long *numbers[] = {&share, &shares, &first_seed};
    for (int i = 1; i < argc && i <= 3; i++)
        *numbers[i - 1] = strtol(argv[i], NULL, 10);
    if (argc == 2 || argc > 4 || share < 0 || share >= shares) {
        fputs("usage: fft_sweep [SHARE SHARES [SEED]], where SHARE counts from 0\n", stderr);
        return 2;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(sweep)};
    return cmocka_run_group_tests(tests, open_device, close_device);
}
