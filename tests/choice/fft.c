/* The FFT's planner at its edges: rare devices and shapes, and callbacks that leave it little local
 * memory. tests/fft/planner.c has the usual devices. */
#include "base/integers.h"
#include "fft/layout.h"
#include "fft/schedule.h"
#include "fft/tile.h"
#include "support/device.h"
#include "support/random.h"

#include <string.h>

enum { LOCAL_BYTES = 64 << 10, ALWAYS_ENOUGH = 16 << 10 };

static fft_schedule schedule;

static void passes_fit_what_callbacks_leave(void **state) {
    (void)state;
    uint64_t seed = 1;
    int refused = 0, trials = 6000;
    for (int trial = 0; trial < trials; trial++) {
        device_facts facts = {.path = (kernel_path)(trial % 3),
                              .compute_units = 8,
                              .vector_bytes = 32,
                              .max_group = 1024,
                              .local_bytes = LOCAL_BYTES,
                              .static_local_bytes = LOCAL_BYTES};
        clave_fft_problem problem = {.batch = INT64_C(1) << random_between(&seed, 0, 12)};
        for (int64_t axis = 0, rank = random_between(&seed, 1, 2); axis < rank; axis++)
            problem.lengths[axis] = random_between(&seed, 1, 80) * random_between(&seed, 1, 16);
        set_kind(&problem, random_between(&seed, 0, KINDS - 1));
        problem.input.callback = (clave_fft_callback){.source = "", .name = "load"};
        clave_fft_transform transform = completed(expanded(problem));
        int64_t left = random_between(&seed, 0, LOCAL_BYTES >> random_between(&seed, 0, 10));
        fft_limits limits =
            fft_limits_of(&facts, is_double_problem(&transform), LOCAL_BYTES - left);

        clave_status status = fft_make_schedule(&transform, FFT_OF_INPUT, &limits, &schedule);
        if (status != CLAVE_OK) {
            assert_int_equal(status, CLAVE_UNSUPPORTED);
            assert_non_null(strstr(clave_last_error(), "local memory"));
            assert_in_range(left, 0, ALWAYS_ENOUGH - 1);
            refused++;
            continue;
        }
        for (int i = 0; i < schedule.count; i++) {
            const fft_pass *pass = &schedule.passes[i];
            assert_in_range(pass->tile.local_bytes, 0, left);
            assert_in_range(pass->tile.group, 1, facts.max_group);
            assert_ptr_equal(pass->sides[FFT_LOAD].callback, i ? NULL : &transform.input.callback);
        }
    }
    assert_in_range(refused, 1, trials / 2);
}

/* A CPU's driver may offer a whole cache as local memory. Powers of 3 take the most stages. */
static void stages_cover_a_pass_in_any_room(void **state) {
    (void)state;
    device_facts facts = {
        .path = PATH_CPU, .compute_units = 8, .vector_bytes = 16, .local_bytes = 96 << 20};
    fft_limits limits = fft_limits_of(&facts, false, 0);
    for (int64_t length = 3; length < 1 << 21; length *= 3) {
        clave_fft_problem problem = {CLAVE_COMPLEX_SINGLE, {length}, .batch = 64};
        clave_fft_transform transform = completed(expanded(problem));
        assert_ok(fft_make_schedule(&transform, FFT_OF_INPUT, &limits, &schedule));
        for (const fft_pass *p = schedule.passes; p < schedule.passes + schedule.count; p++) {
            int64_t covered = 1;
            for (int stage = 0; stage < p->tile.stages; stage++)
                covered *= p->tile.radices[stage];
            assert_int_equal(covered, p->size);
        }
    }
}

static clave_status plan_with(clave_fft_transform transform, const device_facts *facts,
                              int64_t reserved_bytes) {
    clave_fft_pack(&transform);
    transform = completed(transform);
    fft_limits limits = fft_limits_of(facts, false, reserved_bytes);
    return fft_make_schedule(&transform, FFT_OF_INPUT, &limits, &schedule);
}

static const device_facts gpu = {
    .path = PATH_PORTABLE, .compute_units = 8, .max_group = 1024, .local_bytes = LOCAL_BYTES};

static void convolutions_fit_or_are_refused(void **state) {
    (void)state;
    int refused = 0, trials = 0;
    for (const char *p = "sc"; *p; p++)
        for (int64_t length = 12; length < 5000; length = 3 * length + 1)
            for (int64_t left = 8; left <= ALWAYS_ENOUGH; left *= 2, trials++) {
                clave_fft_transform transform = {.precision = (clave_precision)*p,
                                                 .axis_count = 2,
                                                 .axes = {{CLAVE_FFT_CIRCULAR, .length = length},
                                                          {CLAVE_FFT_CIRCULAR, .length = 26}}};
                clave_status status = plan_with(transform, &gpu, LOCAL_BYTES - left);
                refused += status != CLAVE_OK;
                if (status != CLAVE_OK)
                    assert_true(status == CLAVE_UNSUPPORTED && left < ALWAYS_ENOUGH);
                for (int i = 0; status == CLAVE_OK && i < schedule.count; i++)
                    assert_in_range(schedule.passes[i].tile.local_bytes, 0, left);
            }
    assert_in_range(refused, 1, trials / 2);
}

static void a_pass_joins_as_many_axes_as_its_shape_holds(void **state) {
    (void)state;
    clave_fft_transform transform = {.precision = CLAVE_COMPLEX_SINGLE};
    for (transform.axis_count = 1; transform.axis_count <= FFT_MAX_FACTORS + 1;
         transform.axis_count++) {
        transform.axes[transform.axis_count - 1] = (clave_fft_axis){CLAVE_FFT_COMPLEX, .length = 2};
        assert_ok(plan_with(transform, &gpu, 0));
        assert_int_equal(schedule.count, 1 + (transform.axis_count > FFT_MAX_FACTORS));
    }
}

static void a_repeated_axis_takes_its_turn_by_the_output(void **state) {
    (void)state;
    clave_fft_transform transform = completed((clave_fft_transform){
        .precision = CLAVE_COMPLEX_SINGLE,
        .axis_count = 2,
        .axes = {{CLAVE_FFT_COMPLEX, 16, .output_stride = 1024},
                 {CLAVE_FFT_COMPLEX, 1024, .input_stride = 1, .output_stride = 1}}});
    fft_limits limits = fft_limits_of(&gpu, false, 0);
    assert_ok(fft_make_schedule(&transform, FFT_OF_INPUT, &limits, &schedule));
    assert_int_equal(schedule.passes[0].size, 1024);
}

/* AVX-512 and NEON have 32 vector registers, which hold a butterfly of 16. */
static void cpus_with_few_registers_take_smaller_butterflies(void **state) {
    (void)state;
    const clave_fft_transform transform = {
        .precision = CLAVE_COMPLEX_SINGLE,
        .axis_count = 2,
        .axes = {{CLAVE_FFT_COMPLEX, .length = 64}, {CLAVE_FFT_BATCH, .length = 1024}}};
    for (int bytes = 16; bytes <= 64; bytes *= 2) {
        device_facts cpu = {.path = PATH_CPU,
                            .compute_units = 2,
                            .vector_bytes = bytes,
                            .has_neon = bytes == 16,
                            .local_bytes = 1 << 20};
        assert_ok(plan_with(transform, &cpu, 0));
        assert_int_equal(schedule.passes[0].tile.stages, bytes == 32 ? 3 : 2);
    }
}

static void a_sliced_line_of_one_butterfly_takes_one_work_item(void **state) {
    (void)state;
    device_facts tiny = gpu;
    tiny.local_bytes = 128;
    const clave_fft_transform transform = {.precision = CLAVE_COMPLEX_SINGLE,
                                           .axis_count = 1,
                                           .axes = {{CLAVE_FFT_COMPLEX, .length = 16}}};
    assert_ok(plan_with(transform, &tiny, 0));
    assert_int_equal(schedule.count, 1);
    assert_int_equal(schedule.passes[0].tile.group, 1);
}

/* The largest radices first would take 13 stages. */
static void the_search_for_radices_stays_within_its_stages(void **state) {
    (void)state;
    fft_limits limits = {
        .path = PATH_CPU, .lanes = 1, .point_bytes = 8, .compute_units = 1, .max_radix = 8};
    assert_ok(plan_with((clave_fft_transform){.precision = CLAVE_COMPLEX_SINGLE,
                                              .axis_count = 1,
                                              .axes = {{CLAVE_FFT_COMPLEX, .length = 6}}},
                        &gpu, 0));
    fft_pass *pass = schedule.passes;
    for (int stage = 1; stage < FFT_MAX_STAGES; stage++)
        pass->size *= 6;
    fft_tile tile = fft_choose_tile(&limits, pass, 0);
    assert_int_equal(tile.stages, FFT_MAX_STAGES);
    assert_int_equal(tile.largest, 6);
}

static void the_plain_tile_says_how_much_work_a_copy_hides(void **state) {
    (void)state;
    static device_profile profile = {.memory_gbps = 16, .units = 1};
    fft_limits usual = fft_limits_of(&gpu, false, 0), limits = usual;
    fft_apply_profile(&limits, &profile);
    assert_true(limits.copy_work == usual.copy_work);
    profile.tiles[profile_index(CLAVE_SINGLE)] =
        (tile_list){.count = 1, .at = {{.kernel = STAGED_FMA, .gflops = 1000}}};
    fft_apply_profile(&limits, &profile);
    assert_true(limits.copy_work == 500); /* multiply-adds, while one point goes in and out */
}

static void rounds_skip_to_their_lines_in_either_workspace(void **state) {
    (void)state;
    schedule.work_points[0] = 100;
    fft_side side = {.home = FFT_WORK_A, .format = FFT_INTERLEAVED, .round_stride = 7};
    assert_int_equal(fft_skipped(&schedule, &side, 3), 21);
    side.home = FFT_WORK_B;
    assert_int_equal(fft_skipped(&schedule, &side, 3), 121);
    side.format = FFT_REAL_ONLY;
    assert_int_equal(fft_skipped(&schedule, &side, 3), 221);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stages_cover_a_pass_in_any_room),
        cmocka_unit_test(passes_fit_what_callbacks_leave),
        cmocka_unit_test(convolutions_fit_or_are_refused),
        cmocka_unit_test(a_pass_joins_as_many_axes_as_its_shape_holds),
        cmocka_unit_test(a_repeated_axis_takes_its_turn_by_the_output),
        cmocka_unit_test(cpus_with_few_registers_take_smaller_butterflies),
        cmocka_unit_test(a_sliced_line_of_one_butterfly_takes_one_work_item),
        cmocka_unit_test(the_search_for_radices_stays_within_its_stages),
        cmocka_unit_test(the_plain_tile_says_how_much_work_a_copy_hides),
        cmocka_unit_test(rounds_skip_to_their_lines_in_either_workspace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
