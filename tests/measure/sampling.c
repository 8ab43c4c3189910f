/* Fair timing, on a clock that only the stand-ins move, so that every figure is exact. */
#include "stand_in.h"

#include "base/integers.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MILLISECOND = 1000000, MOST = 4 };

static int64_t nanoseconds;
static library libraries[MOST];
static int64_t last_ended[MOST];
static size_t turns[1000];
static size_t turn_count;

int fake_clock(clockid_t which, struct timespec *time) __asm__("__wrap_clock_gettime");

int fake_clock(clockid_t which, struct timespec *time) {
    (void)which;
    *time = (struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000};
    return 0;
}

/* Takes 8 ms, or 12 after any pause. */
static bool sleepy_call(session *s, void *const *data) {
    (void)data;
    size_t own = (size_t)(s->library - libraries);
    nanoseconds += (int64_t)MILLISECOND * (last_ended[own] == nanoseconds ? 8 : 12);
    last_ended[own] = nanoseconds;
    if (turn_count < COUNT(turns))
        turns[turn_count++] = own;
    return true;
}

static bool slow_copy(const bench_device *device, const buffer *b, char *host, size_t margin,
                      copy_direction direction) {
    nanoseconds += MILLISECOND;
    return host_space.copy(device, b, host, margin, direction);
}

/* Their space is not the host's, so they count as a GPU's. Gives the calls in a sample. */
static int64_t run_sleepy(const char *line, measure_settings settings, size_t count) {
    static space with_pauses;
    with_pauses = host_space;
    with_pauses.copy = slow_copy;
    for (size_t i = 0; i < count; i++) {
        libraries[i] = stand_in("sleepy", sleepy_call);
        libraries[i].space = &with_pauses;
    }
    measurement results[MOST];
    settings.verify = false;
    turn_count = 0;
    measure_stand_ins(line, &settings, libraries, count, results);
    for (size_t i = 0; i < count; i++) {
        if (fabs(results[i].seconds - 8e-3) > 1e-9 || results[i].outliers > 0)
            fail_msg("%s, library %zu of %zu: %g s, with %zu outliers", line, i, count,
                     results[i].seconds, results[i].outliers);
    }
    return results->calls;
}

static void no_library_pays_for_a_pause(void **state) {
    (void)state;
    /* The data of the last two must be put back, between samples or within them. */
    static const char *const lines[] = {"axpy -n 9", "scal -n 9 --alpha 100",
                                        "scal -n 9 --alpha 1e12"};
    static const double times[] = {0, 0.12, 0.5, 3};
    static const measure_mode modes[] = {MODE_KERNEL, MODE_LATENCY, MODE_ZEROCOPY};
    for (size_t i = 0; i < COUNT(lines) * COUNT(times) * COUNT(modes); i++) {
        measure_settings settings = measure_defaults;
        settings.seconds = times[i / COUNT(lines) % COUNT(times)];
        settings.mode = modes[i / COUNT(lines) / COUNT(times)];
        for (settings.calls = 0; settings.calls <= 2; settings.calls++) {
            for (size_t count = 1; count <= 3; count++)
                run_sleepy(lines[i % COUNT(lines)], settings, count);
        }
    }
}

static void a_gpu_gets_turns_as_long_as_a_plain_loop(void **state) {
    (void)state;
    static const struct {
        double seconds;
        int64_t calls;
    } turns_at[] = {{0.5, 20}, {0.03, 7}, {0, 1}, {100, 20}};
    for (size_t i = 0; i < COUNT(turns_at); i++) {
        measure_settings settings = measure_defaults;
        settings.seconds = turns_at[i].seconds;
        assert_int_equal(run_sleepy("axpy -n 9", settings, 2), turns_at[i].calls);
    }
}

static bool brief_call(session *s, void *const *data) {
    (void)s, (void)data;
    nanoseconds += 1000;
    return true;
}

static bool slow_finish(const bench_device *device) {
    (void)device;
    nanoseconds += 20000;
    return true;
}

static void a_gpu_is_waited_for_as_in_a_plain_loop(void **state) {
    (void)state;
    space with_waits = host_space;
    with_waits.finish = slow_finish;
    library brief = stand_in("brief", brief_call);
    brief.space = &with_waits;
    measure_settings settings = measure_defaults;
    settings.verify = false;
    measurement result;
    measure_stand_ins("axpy -n 9", &settings, &brief, 1, &result);
    assert_true(result.calls > 1000 && fabs(result.seconds - 2e-6) < 1e-12);
    settings.calls = 200;
    measure_stand_ins("axpy -n 9", &settings, &brief, 1, &result);
    assert_true(fabs(result.seconds - 1.1e-6) < 1e-12);
}

static bool crawling_call(session *s, void *const *data) {
    nanoseconds += (int64_t)8 * MILLISECOND;
    last_ended[s->library - libraries] = nanoseconds;
    return sleepy_call(s, data);
}

static void a_far_slower_library_has_its_turns_apart_on_a_gpu(void **state) {
    (void)state;
    enum { SAMPLES = 4 };
    space on_card = host_space;
    measure_settings settings = measure_defaults;
    settings.verify = false;
    settings.calls = 1;
    settings.samples = SAMPLES;
    for (size_t i = 0; i < 3; i++) {
        libraries[i] = stand_in("any", i == 1 ? crawling_call : sleepy_call);
        libraries[i].space = &on_card;
    }
    measurement results[3];
    turn_count = 0;
    measure_stand_ins("axpy -n 9", &settings, libraries, 3, results);
    size_t last = (size_t)2 * 2 * (SAMPLES - 1); /* two libraries, and a turn is two calls */
    for (size_t call = turn_count - last; call < turn_count; call++)
        assert_int_not_equal(turns[call], 1);
    assert_int_equal(turns[turn_count - last - 1], 1);

    size_t beside[COUNT(turns)];
    memcpy(beside, turns + turn_count - last, last * sizeof *turns);
    libraries[1] = libraries[2];
    turn_count = 0;
    measure_stand_ins("axpy -n 9", &settings, libraries, 2, results);
    for (size_t call = 0; call < last; call++) /* the order is the same without it */
        assert_int_equal(turns[turn_count - last + call], beside[call] / 2);
}

/* The first library's calls take 8 or 9 ms, in long spells; the other's always 8. */
static bool swinging_call(session *s, void *const *data) {
    (void)data;
    size_t own = (size_t)(s->library - libraries);
    nanoseconds += (int64_t)MILLISECOND * (own == 0 && turns[0] / 45 % 2 ? 9 : 8);
    turns[own]++;
    return true;
}

static void libraries_meet_a_cards_swings_together(void **state) {
    (void)state;
    space on_card = host_space;
    measure_settings settings = measure_defaults;
    settings.verify = false;
    for (size_t i = 0; i < 2; i++) {
        libraries[i] = stand_in("any", swinging_call);
        libraries[i].space = &on_card;
        turns[i] = 0;
    }
    measurement results[2];
    measure_stand_ins("axpy -n 9", &settings, libraries, 2, results);
    assert_true((double)turns[0] * 9e-3 > 4 * settings.seconds);
    assert_in_range(turns[1], turns[0] - 5, turns[0] + 5);
}

static void each_library_has_each_place_and_neighbour(void **state) {
    (void)state;
    for (size_t count = 2; count <= MOST; count++) {
        measure_settings settings = measure_defaults;
        settings.calls = 1;
        settings.samples = 2 * (int64_t)count;
        run_sleepy("axpy -n 9", settings, count);
        size_t taken = 2 * count * count;
        const size_t *calls = turns + turn_count - 2 * taken; /* a turn is two calls */
        int places[MOST][MOST] = {0};
        int behind[MOST][MOST] = {0};
        for (size_t turn = 0; turn < taken; turn++) {
            assert_int_equal(calls[2 * turn], calls[2 * turn + 1]);
            places[calls[2 * turn]][turn % count]++;
            if (turn % count)
                behind[calls[2 * turn]][calls[2 * turn - 1]]++;
        }
        for (size_t i = 0; i < count * count; i++) {
            assert_int_equal(places[i / count][i % count], 2);
            assert_int_equal(behind[i / count][i % count], i / count == i % count ? 0 : 2);
        }
    }
}

static double overhead = 3e-3;

static bool prepare_with_overhead(session *s, void *const *data) {
    (void)data;
    s->overhead = overhead;
    return true;
}

static void the_programs_overhead_is_not_the_peers(void **state) {
    (void)state;
    measure_settings settings = measure_defaults;
    settings.verify = false;
    *libraries = stand_in("sleepy", sleepy_call);
    libraries->prepare = prepare_with_overhead;
    measurement result;
    measure_stand_ins("axpy -n 9", &settings, libraries, 1, &result);
    assert_true(fabs(result.seconds - 5e-3) < 1e-9);

    /* Where nothing is taken off, no call is too brief for that. */
    overhead = 1;
    measure_stand_ins("axpy -n 9", &settings, libraries, 1, &result);
    assert_string_equal(result.message, "too brief to time well");
    settings.mode = MODE_DEVICE;
    measure_stand_ins("axpy -n 9", &settings, libraries, 1, &result);
    assert_string_equal(result.message, "");
}

static pthread_t helper;
static int best_way;
static bool likes_pinning;

static void *wait_for_the_end(void *unused) {
    pause();
    return unused;
}

static bool prepare_with_a_thread(session *s, void *const *data) {
    (void)data;
    s->other_ways = 2;
    return pthread_create(&helper, NULL, wait_for_the_end, NULL) == 0;
}

static bool choosy_call(session *s, void *const *data) {
    (void)data;
    cpu_set_t own, helpers, both;
    pthread_getaffinity_np(pthread_self(), sizeof own, &own);
    pthread_getaffinity_np(helper, sizeof helpers, &helpers);
    CPU_AND(&both, &own, &helpers);
    bool pinned = CPU_COUNT(&own) == 1 && CPU_COUNT(&helpers) == 1 && CPU_COUNT(&both) == 0;
    nanoseconds += (int64_t)MILLISECOND * (1 + (s->way != best_way) + (pinned != likes_pinning));
    return true;
}

static void a_peer_is_timed_at_its_best(void **state) {
    (void)state;
    cpu_set_t before, after;
    sched_getaffinity(0, sizeof before, &before);
    if (CPU_COUNT(&before) < 2)
        skip();
    setenv("POCL_AFFINITY", "1", 1);
    measure_settings settings = measure_defaults;
    settings.verify = false;
    for (int i = 0; i < 6; i++) {
        best_way = i / 2;
        likes_pinning = i % 2;
        library choosy = stand_in("choosy", choosy_call);
        choosy.prepare = prepare_with_a_thread;
        measurement result;
        measure_stand_ins("axpy -n 9", &settings, &choosy, 1, &result);
        assert_true(fabs(result.seconds - 1e-3) < 1e-9);
        sched_getaffinity(0, sizeof after, &after);
        assert_true(CPU_EQUAL(&before, &after));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_library_pays_for_a_pause),
        cmocka_unit_test(a_gpu_gets_turns_as_long_as_a_plain_loop),
        cmocka_unit_test(a_gpu_is_waited_for_as_in_a_plain_loop),
        cmocka_unit_test(a_far_slower_library_has_its_turns_apart_on_a_gpu),
        cmocka_unit_test(libraries_meet_a_cards_swings_together),
        cmocka_unit_test(each_library_has_each_place_and_neighbour),
        cmocka_unit_test(the_programs_overhead_is_not_the_peers),
        cmocka_unit_test(a_peer_is_timed_at_its_best),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
