/* Where a CBLAS call runs, as the test layer's count of launches shows. A routine settles its route
 * at its first call, so tests that change the conditions use routines of their own. The argument
 * names a machine other than this one: see main. */
#include "safety/layer/layer.h"
#include "support/device.h"

#include <cblas.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIDE = 70, CHILD_SECONDS = 20 };

static long launches_since(void) {
    long launches = this_watch()->launches;
    this_watch()->launches = 0;
    return launches;
}

static float *filled(size_t count, float value) {
    float *array = malloc(count * sizeof *array);
    for (size_t i = 0; i < count; i++)
        array[i] = value;
    return array;
}

/* C = A A + C, for matrices of ones. */
static bool product_is_right(void) {
    float *a = filled((size_t)SIDE * SIDE, 1), *c = filled((size_t)SIDE * SIDE, 1);
    cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, SIDE, SIDE, SIDE, 1, a, SIDE, a, SIDE, 1,
                c, SIDE);
    bool right = true;
    for (int i = 0; i < SIDE * SIDE; i++)
        right &= c[i] == SIDE + 1;
    free(a);
    free(c);
    return right;
}

/* Whether a product of zeros is offloaded. Kernels do nothing meanwhile. */
static bool offloads(int m, int n, int k) {
    const float one[] = {1, 0};
    float *a = calloc((size_t)(m > n ? m : n) * (size_t)k, sizeof one);
    float *c = calloc((size_t)m * (size_t)n, sizeof one);
    launches_since();
    cblas_cgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, m, n, k, one, a, m, a, k, one, c, m);
    free(a);
    free(c);
    return launches_since() > 0;
}

static void only_products_that_pay_are_offloaded(void **state) {
    (void)state;
    unsetenv("CLAVE_OFFLOAD");
    this_pose()->dry = true;
    assert_false(offloads(3, 3, 3));
    assert_false(offloads(100, 100, 100));
    assert_false(offloads(2000, 2000, 8));
    assert_true(offloads(1400, 1400, 1400)); /* on any device, beside any number of cores */
    float *x = filled(1 << 20, 1);
    assert_true(cblas_sdot(1 << 20, x, 1, x, 1) == 1 << 20);
    assert_int_equal(launches_since(), 0);
    free(x);
    clave_teardown();
    this_pose()->dry = false;
    setenv("CLAVE_OFFLOAD", "always", 1);
}

static bool swap_is_right(void) {
    float x[] = {1, 2}, y[] = {3, 4};
    cblas_sswap(2, x, 1, y, 1);
    return x[0] == 3 && x[1] == 4 && y[0] == 1 && y[1] == 2;
}

/* A read that fails leaves half of its destination spoilt, and swap's second comes after its first.
 */
static void any_step_may_fail(void **state) {
    (void)state;
    bool (*const calls[])(void) = {product_is_right, swap_is_right};
    watch *w = this_watch();
    for (int i = 0; i < 2; i++) {
        assert_true(calls[i]());
        long step = 0;
        do {
            *w = (watch){.on = true, .fail_at = ++step};
            bool right = calls[i]();
            w->on = false;
            if (!right || w->references > 0)
                fail_msg("call %d went wrong or leaked when step %ld, %s, failed", i, step,
                         w->failed);
        } while (w->failed);
        assert_true(w->launches > 0 && step > 10);
    }
}

static void operands_may_be_too_large(void **state) {
    (void)state;
    this_pose()->free_bytes = 1000;
    launches_since();
    assert_true(product_is_right());
    assert_int_equal(launches_since(), 0);
    this_pose()->free_bytes = 0;
}

static atomic_bool stop;
static atomic_int products;

static void *keep_multiplying(void *right) {
    for (; !stop; products++) {
        *(bool *)right &= product_is_right();
        if (products % 8 == 0)
            clave_teardown(); /* so that kernels keep being loaded */
    }
    return NULL;
}

static void children_forked_in_the_middle_of_a_call_compute(void **state) {
    (void)state;
    bool right = true;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, keep_multiplying, &right), 0);
    while (products == 0)
        usleep(1000);
    int failures = 0;
    for (int round = 0; round < 10 && !failures; round++) {
        pid_t child = fork();
        if (child == 0) {
            alarm(CHILD_SECONDS);
            float x = 3; /* by a routine that the parent has never called */
            cblas_sscal(1, 2, &x, 1);
            _exit(x != 6);
        }
        int status = -1;
        failures += waitpid(child, &status, 0) != child || status != 0;
    }
    stop = true;
    pthread_join(thread, NULL);
    assert_int_equal(failures, 0);
    assert_true(right);
}

/* As a daemon does, before it has a thread. */
static void an_early_child_keeps_the_device(void **state) {
    (void)state;
    pid_t child = fork();
    if (child == 0) {
        alarm(CHILD_SECONDS);
        _exit(!swap_is_right() || launches_since() == 0);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static void without_a_system_blas_the_device_takes_all(void **state) {
    (void)state;
    unsetenv("CLAVE_OFFLOAD");
    assert_true(swap_is_right());
    assert_true(launches_since() > 0);
}

static void a_private_blas_is_found_and_kept(void **state) {
    (void)state;
    void *plug_in = dlopen(OPENBLAS, RTLD_NOW | RTLD_LOCAL);
    assert_non_null(plug_in);
    const float x[] = {1, -2};
    launches_since();
    assert_true(cblas_sasum(2, x, 1) == 3);
    dlclose(plug_in);
    assert_true(cblas_sasum(2, x, 1) == 3);
    assert_int_equal(launches_since(), 0);
}

static void double_needs_no_fp64(void **state) {
    (void)state;
    take_pose("small");
    setenv("CLAVE_DEVICE", "gpu", 1);
    double c = 1;
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 1, 1, 1, 2, &(double){3}, 1,
                &(double){4}, 1, 1, &c, 1);
    assert_true(c == 25);
    assert_int_equal(launches_since(), 0);
    this_pose()->dry = true;
    swap_is_right();
    assert_true(launches_since() > 0); /* it was the device's, so CLAVE_DEVICE took a type */
}

/* What a program that links no other BLAS may do for its Fortran. Reference CBLAS would call it. */
CLAVE_API void sscal_(const int *n, const float *alpha, float *x, const int *incx) {
    static int depth;
    assert_int_equal(depth++, 0);
    cblas_sscal(*n, *alpha, x, *incx);
    depth--;
}

static void a_fallback_never_leads_back(void **state) {
    (void)state;
    unsetenv("CLAVE_OFFLOAD");
    float x = 3;
    sscal_(&(int){1}, &(float){2}, &x, &(int){1});
    assert_true(x == 6);
}

int main(int argc, char **argv) {
    setenv("CLAVE_OFFLOAD", "always", 1);
    const struct CMUnitTest usual[] = {
        cmocka_unit_test(only_products_that_pay_are_offloaded),
        cmocka_unit_test(any_step_may_fail),
        cmocka_unit_test(operands_may_be_too_large),
        cmocka_unit_test(children_forked_in_the_middle_of_a_call_compute),
    };
    const struct CMUnitTest alone[] = {
        cmocka_unit_test(an_early_child_keeps_the_device),
        cmocka_unit_test(without_a_system_blas_the_device_takes_all),
        cmocka_unit_test(any_step_may_fail),
        cmocka_unit_test(children_forked_in_the_middle_of_a_call_compute),
        cmocka_unit_test(a_private_blas_is_found_and_kept),
    };
    const struct CMUnitTest no_fp64[] = {cmocka_unit_test(double_needs_no_fp64)};
    const struct CMUnitTest reference[] = {cmocka_unit_test(a_fallback_never_leads_back)};
    return argc == 1                         ? cmocka_run_group_tests(usual, NULL, NULL)
           : strcmp(argv[1], "alone") == 0   ? cmocka_run_group_tests(alone, NULL, NULL)
           : strcmp(argv[1], "no_fp64") == 0 ? cmocka_run_group_tests(no_fp64, NULL, NULL)
                                             : cmocka_run_group_tests(reference, NULL, NULL);
}
