/* The planner, without a device: its passes fit the limits, and add up to the transform. */
#include "base/integers.h"
#include "fft/schedule.h"
#include "fft/tile.h"
#include "layout.h"
#include "support/device.h"
#include "support/random.h"

#include <inttypes.h>

static const struct {
    kernel_path path;
    int64_t kilobytes, group;
} kinds[] = {
    {PATH_PORTABLE, 16, 64},  {PATH_PORTABLE, 32, 256}, {PATH_PORTABLE, 48, 1024},
    {PATH_NVIDIA, 224, 1024}, {PATH_CPU, 32, 1024},     {PATH_CPU, 512, 1024},
    {PATH_NVIDIA, 47, 1024},
};

static const device_profile profile = {.launch_ns = 5000, .memory_gbps = 22, .units = 1};
static fft_schedule schedule;

#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("%s\non the %s path in %" PRId64 " B: %s", describe(problem),                 \
                     path_name(facts->path), facts->local_bytes, #condition);                      \
    } while (0)

static void check_tile(const clave_fft_transform *problem, const device_facts *facts,
                       const fft_pass *pass) {
    const fft_tile *tile = &pass->tile;
    int64_t point_bytes = is_double_problem(problem) ? 16 : 8;
    int64_t size = 1;
    for (int stage = 0; stage < tile->stages; stage++) {
        int radix = tile->radices[stage];
        int rest = radix / fft_butterfly_factor(radix);
        rest /= fft_butterfly_factor(rest);
        require(rest == fft_butterfly_factor(rest));
        require(facts->path == PATH_CPU ||
                tile->points / radix * tile->group * radix >= tile->columns * pass->size);
        size *= radix;
    }
    require(size == pass->size);
    require(size == pass->length || pass->convolve);
    require(tile->group >= 1 && tile->group <= facts->max_group);
    require(tile->points <= (facts->path == PATH_NVIDIA ? 96 : 32)); /* or registers run out */
    require(tile->columns >= 1 && tile->pitch >= max64(size, pass->length));
    int64_t lines_held =
        facts->path == PATH_CPU ? facts->vector_bytes / (point_bytes / 2) : tile->columns;
    require(ceil_div(lines_held * tile->pitch * point_bytes, max64(2 * (int64_t)tile->slices, 1)) <=
            facts->local_bytes);
}

/* Returns the product of the lengths that the passes transform. */
static int64_t check_passes(const clave_fft_transform *problem, const device_facts *facts) {
    int64_t covered = 1;
    fft_home home = FFT_INPUT;
    for (const fft_pass *pass = schedule.passes; pass < schedule.passes + schedule.count; pass++) {
        const fft_side *load = &pass->sides[FFT_LOAD], *store = &pass->sides[FFT_STORE];
        check_tile(problem, facts, pass);
        require(load->home == home && store->home != FFT_INPUT);
        require(load->home != store->home || (!pass->moves && load->step == store->step));
        /* A line that is part of its axis may pick the elements of others. */
        require(!pass->in_place || pass->whole || !(load->terms.count || store->terms.count));
        require(fft_pass_lines(pass) * (pass->length + pass->fold) * (1 + pass->stores_reals) >=
                fft_product(pass->counts, AXES));
        require(!schedule.linking || pass->tile.group == schedule.passes[0].tile.group);
        require(schedule.linking != FFT_BY_MEMBERS ||
                pass->tile.columns * fft_pass_lines(schedule.passes) ==
                    schedule.passes[0].tile.columns * fft_pass_lines(pass));
        home = store->home;
        /* A convolution of several passes counts once, by the length that it stands in for. */
        if (!pass->factors[1] && !convolves(problem))
            covered *= pass->length;
        else if (pass->factors[1] && pass->convolve)
            covered *= pass->chirp_length;
        int64_t convolved = fft_product(pass->factors, fft_factor_count(pass->factors));
        bool by_rader = convolved == pass->length - 1 && least_factor(pass->length) == pass->length;
        require(!pass->convolve || by_rader || convolved >= 2 * pass->chirp_length - 1);
    }
    require(home == FFT_OUTPUT);
    return covered;
}

static void check_fourier(const clave_fft_transform *problem, const device_facts *facts,
                          int64_t covered) {
    int64_t points = 1;
    bool smooth = true, whole = true;
    for (const clave_fft_axis *a = problem->axes; a < problem->axes + problem->axis_count; a++) {
        if (a->kind == CLAVE_FFT_BATCH)
            continue;
        points *= a->length / (a->kind == CLAVE_FFT_REAL && a->length % 2 == 0 ? 2 : 1);
        smooth &= is_smooth(a->length);
        whole &= a->input_length ==
                 (a->kind == CLAVE_FFT_REAL && problem->to_real ? a->length / 2 + 1 : a->length);
    }
    require(covered == points);
    int64_t reals = 2 * (schedule.work_points[0] + schedule.work_points[1]);
    side input = side_of(problem, INPUT), output = side_of(problem, OUTPUT);
    int64_t data = max64(input.elements * input.parts, output.elements * output.parts);
    require(schedule.count > 1 || reals == 0);
    require(!smooth || !whole || reals <= 2 * data);
}

static device_facts facts_of(size_t kind) {
    return (device_facts){.path = kinds[kind].path,
                          .compute_units = kinds[kind].path == PATH_CPU ? 4 : 100,
                          .vector_bytes = 32,
                          .max_group = kinds[kind].group,
                          .local_bytes = kinds[kind].kilobytes * 1024,
                          .static_local_bytes = kinds[kind].kilobytes * 1024};
}

/* Leaves the schedule of the input. */
static void check_problem(clave_fft_transform problem, size_t kind) {
    device_facts facts = facts_of(kind);
    fft_limits limits = fft_limits_of(&facts, is_double_problem(&problem), 0);
    fft_apply_profile(&limits, &profile);
    problem = completed(problem);
    if (convolves(&problem)) {
        assert_ok(fft_make_schedule(&problem, FFT_OF_FILTER, &limits, &schedule));
        check_passes(&problem, &facts);
    }
    assert_ok(fft_make_schedule(&problem, FFT_OF_INPUT, &limits, &schedule));
    int64_t covered = check_passes(&problem, &facts);
    if (has_kind(&problem, CLAVE_FFT_COMPLEX, CLAVE_FFT_REAL))
        check_fourier(&problem, &facts, covered);
}

static void every_length(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int64_t length = 1; length <= 100000; length++)
        for (size_t kind = 0; kind < COUNT(kinds); kind++) {
            clave_fft_problem problem = {.lengths = {length},
                                         .batch = INT64_C(1) << random_between(&seed, 0, 12)};
            set_kind(&problem, random_between(&seed, 0, KINDS - 1));
            check_problem(expanded(problem), kind);
        }
}

static void shapes_and_layouts(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (size_t trial = 0; trial < 20000; trial++) {
        clave_fft_problem problem = {.batch = random_between(&seed, 1, 9)};
        for (int64_t axis = 0, rank = random_between(&seed, 1, 3), bits = 32; axis < rank; axis++) {
            int64_t own_bits = random_between(&seed, 0, bits);
            bits -= own_bits;
            int64_t twos = random_between(&seed, 0, own_bits);
            problem.lengths[axis] = random_between(&seed, 1, INT64_C(1) << (own_bits - twos))
                                    << twos;
        }
        set_kind(&problem, random_between(&seed, 0, KINDS - 1));
        clave_fft_transform transform = expanded(problem);
        draw_layout(&seed, &transform);
        check_problem(transform, trial % COUNT(kinds));
    }
}

static void every_kind(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (size_t trial = 0; trial < 20000; trial++) {
        int64_t length = random_between(&seed, 1, 64) << random_between(&seed, 0, 16);
        clave_fft_transform problem = draw_transform(&seed, length + one_in(&seed, 4), 10);
        draw_layout(&seed, &problem);
        check_problem(problem, trial % COUNT(kinds));
    }
}

/* Their first axis works at twice the length of its spectrum, so these come nearest to the limit.
 */
static void long_odd_real_axes(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (size_t trial = 0; trial < 3000; trial++) {
        clave_fft_transform problem = expanded((clave_fft_problem){
            .precision = CLAVE_SINGLE,
            .lengths = {19683 * (2 * random_between(&seed, 0, 7) + 1),
                        random_between(&seed, 1, 8) << trial % 14, random_between(&seed, 0, 3)},
            .batch = random_between(&seed, 1, 3),
            .to_real = random_between(&seed, 0, 1)});
        draw_layout(&seed, &problem);
        if (random_between(&seed, 0, 1))
            problem.output.callback = (clave_fft_callback){.source = "", .name = "store"};
        check_problem(problem, (size_t)random_between(&seed, 0, COUNT(kinds) - 1));
    }
}

/* What is fused must stay so: a slower route would give the same results. */
static void trips_through_memory(void **state) {
    (void)state;
    enum { PORTABLE = 2, NVIDIA = 3, CPU = 5 };
    const clave_fft_kind c = CLAVE_FFT_COMPLEX, circular = CLAVE_FFT_CIRCULAR;
    const struct {
        char precision;
        clave_fft_kind kind;
        int64_t lengths[3];
        int passes[COUNT(kinds)];
    } cases[] = {
        {'c', c, {16384}, {[PORTABLE] = 1, [NVIDIA] = 1}},
        {'c', c, {32, 32}, {[PORTABLE] = 1, [NVIDIA] = 1, [CPU] = 1}},
        {'z', c, {8, 8, 8}, {[PORTABLE] = 1, [NVIDIA] = 1, [CPU] = 1}},
        {'c', c, {64, 64, 64}, {[PORTABLE] = 2, [NVIDIA] = 2, [CPU] = 2}},
        {'c', circular, {8192}, {[PORTABLE] = 1, [NVIDIA] = 1}},
        {'s', circular, {2048}, {[PORTABLE] = 1, [NVIDIA] = 1, [CPU] = 1}},
        {'s', CLAVE_FFT_PADDED, {1009}, {[PORTABLE] = 1, [NVIDIA] = 1, [CPU] = 1}},
        {'c', circular, {1024, 1024}, {[PORTABLE] = 3, [NVIDIA] = 3, [CPU] = 3}},
        {'c', circular, {1 << 20}, {[PORTABLE] = 3, [NVIDIA] = 3, [CPU] = 3}},
        {'s', CLAVE_FFT_DCT2, {1024, 512}, {[PORTABLE] = 2, [NVIDIA] = 2, [CPU] = 2}},
        {'d', CLAVE_FFT_DST4, {1000}, {[PORTABLE] = 1, [NVIDIA] = 1, [CPU] = 1}},
    };
    for (size_t i = 0; i < COUNT(cases) * COUNT(kinds); i++) {
        size_t row = i / COUNT(kinds), kind = i % COUNT(kinds);
        clave_fft_transform problem = {.precision = (clave_precision)cases[row].precision};
        for (const int64_t *n = cases[row].lengths; n < cases[row].lengths + 3 && *n; n++)
            problem.axes[problem.axis_count++] = (clave_fft_axis){cases[row].kind, .length = *n};
        problem.axes[problem.axis_count++].length = 256;
        assert_ok(clave_fft_pack(&problem));
        check_problem(problem, kind);
        if (cases[row].passes[kind] && schedule.count != cases[row].passes[kind])
            fail_msg("%s\ntakes %d passes on device %zu", describe(&problem), schedule.count, kind);
    }
}

static void sixteen_registers_avoid_radix_8(void **state) {
    (void)state;
    enum { CPU = 5 };
    check_problem(expanded((clave_fft_problem){CLAVE_COMPLEX_SINGLE, {1024}, .batch = 64}), CPU);
    assert_int_equal(schedule.passes[0].tile.stages, 5);
    check_problem(expanded((clave_fft_problem){CLAVE_COMPLEX_SINGLE, {1000}, .batch = 64}), CPU);
    assert_int_equal(schedule.passes[0].tile.stages, 4);
}

static void small_transforms_share_a_launch(void **state) {
    (void)state;
    for (size_t kind = 0; kind < COUNT(kinds); kind++) {
        clave_fft_problem small = {CLAVE_SINGLE, {32, 32}, .batch = 5000},
                          brief = {CLAVE_COMPLEX_SINGLE, {256, 128}, .batch = 1};
        check_problem(expanded(small), kind);
        assert_int_equal(schedule.linking,
                         kinds[kind].path == PATH_CPU ? FFT_APART : FFT_BY_MEMBERS);
        check_problem(expanded(brief), kind);
        assert_int_equal(schedule.linking,
                         kinds[kind].path == PATH_NVIDIA ? FFT_BY_WAVES : FFT_APART);
        brief.batch = 64;
        check_problem(expanded(brief), kind);
        assert_int_equal(schedule.linking, FFT_APART);
    }
}

/* The overlap check, against marking every element. */
static void overlaps_are_found_exactly(void **state) {
    (void)state;
    enum { MIDDLE = 256 };
    uint64_t seed = 3;
    for (int trial = 0; trial < 20000; trial++) {
        clave_fft_transform problem = {CLAVE_COMPLEX_SINGLE, .axis_count = 4};
        for (int axis = 0; axis < problem.axis_count; axis++) {
            problem.axes[axis] =
                (clave_fft_axis){CLAVE_FFT_COMPLEX, .length = random_between(&seed, 1, 3)};
            problem.axes[axis].output_stride = random_between(&seed, -30, 30);
        }
        side output = side_of(&problem, OUTPUT);
        int uses[2 * MIDDLE] = {0};
        bool overlap = false;
        for (int64_t i = 0; i < output.elements; i++)
            overlap |= uses[MIDDLE + index_of(&output, i)]++ > 0;
        assert_int_equal(clave_fft_complete_transform(&problem),
                         overlap ? CLAVE_BAD_STRIDE : CLAVE_OK);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_length),
        cmocka_unit_test(shapes_and_layouts),
        cmocka_unit_test(every_kind),
        cmocka_unit_test(trips_through_memory),
        cmocka_unit_test(sixteen_registers_avoid_radix_8),
        cmocka_unit_test(small_transforms_share_a_launch),
        cmocka_unit_test(long_odd_real_axes),
        cmocka_unit_test(overlaps_are_found_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
