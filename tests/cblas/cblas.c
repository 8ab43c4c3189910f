/* What the reference testers leave out of libclave_cblas: the rarer routines, memory that is not
 * the call's, refusals, and the caller's floating-point state. It is compiled against the system's
 * cblas.h.
 *
 * The argument says who computes: none for the device, with the system's BLAS behind it; "alone"
 * for the device without; "system" and "loops" for those two, without a device. */
#include "safety/layer/layer.h"
#include "support/device.h"

#include <cblas.h>
#include <fenv.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define CONJ_NO_TRANS ((CBLAS_TRANSPOSE)114) /* OpenBLAS's */

static bool has_device;
static char complaint[256];

/* The headers disagree on this function's constness, so it gets its name from the assembler. */
CLAVE_API void record_complaint(int position, const char *function, const char *format,
                                ...) __asm__("cblas_xerbla");

void record_complaint(int position, const char *function, const char *format, ...) {
    int length = snprintf(complaint, sizeof complaint, "%d %s: ", position, function);
    va_list args;
    va_start(args, format);
    vsnprintf(complaint + length, sizeof complaint - (size_t)length, format, args);
    va_end(args);
}

static void mixed_dots_sum_in_double(void **state) {
    (void)state;
    const float x[] = {1e8F, 1, -1e8F}, y[] = {1, 0, 3, 0, 1};
    assert_true(cblas_dsdot(3, x, 1, y, -2) == 3);
    assert_true(cblas_sdsdot(3, 0.5F, x, -1, y, 2) == 3.5F);
    assert_true(cblas_sdsdot(0, 0.5F, x, 1, y, 1) == 0.5F);
}

static void modified_rotation_clears_y(void **state) {
    (void)state;
    double d1 = 2, d2 = 4, x1 = 2, x = 2, y = 1, param[5] = {0};
    cblas_drotmg(&d1, &d2, &x1, y, param);
    cblas_drotm(1, &x, 1, &y, 1, param);
    assert_true(x1 == 3 && x == 3 && y == 0);
    d1 = 1e-12, d2 = 1e12, x1 = x = 3, y = 1e-15; /* weights that are scaled back */
    cblas_drotmg(&d1, &d2, &x1, y, param);
    cblas_drotm(1, &x, 1, &y, 1, param);
    assert_true(param[0] == -1 && fabs(x / x1 - 1) < 1e-14 && fabs(y) < 1e-25);
    assert_true(fabs(d1 * x1 * x1 / (9e-12 + 1e-18) - 1) < 1e-14);
}

static void level_one_takes_any_size_and_increment(void **state) {
    (void)state;
    float x[] = {1, 2, 3}, y[3] = {0};
    cblas_saxpy(-1, 1, NULL, 1, NULL, 1);
    cblas_saxpy(3, 1, x, -1, y, 1);
    cblas_saxpy(3, 5, x, 0, y, 1);
    cblas_sscal(3, 0, y, -1);
    assert_memory_equal(y, ((float[]){8, 7, 6}), sizeof y);
    assert_true(cblas_snrm2(0, NULL, 1) == 0);
    assert_string_equal(complaint, "");
}

/* Two pages with one between them that must not be touched. */
static float *open_fenced_pages(int *floats_a_page) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 3 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(pages + page, page, PROT_NONE), 0);
    *floats_a_page = (int)(page / sizeof(float));
    return (float *)pages;
}

static void memory_between_lines_is_not_touched(void **state) {
    (void)state;
    int page;
    float *a = open_fenced_pages(&page);
    int lda = 2 * page;
    cblas_sger(CblasColMajor, 2, 2, 1, (float[]){1, 2}, 1, (float[]){3, 4}, 1, a, lda);
    assert_true(a[0] == 3 && a[1] == 6 && a[lda] == 4 && a[lda + 1] == 8);
    assert_true(cblas_sasum(2, a, lda) == 7);
}

/* Of a matrix of order 2, the element that the triangle lacks lies in the fence. */
static void the_other_triangle_is_not_touched(void **state) {
    (void)state;
    int page;
    float *pages = open_fenced_pages(&page);
    const float x[] = {1, 2};
    for (int turn = 0; turn < 4; turn++) {
        bool by_rows = turn / 2, first_line_is_whole = turn % 2;
        CBLAS_ORDER layout = by_rows ? CblasRowMajor : CblasColMajor;
        CBLAS_UPLO uplo = first_line_is_whole != by_rows ? CblasLower : CblasUpper;
        int ld = page + 1;
        float *c = pages + page - 1 - first_line_is_whole;
        float *beside = first_line_is_whole ? &c[1] : &c[ld];
        c[0] = *beside = c[ld + 1] = NAN;
        cblas_ssyrk(layout, uplo, CblasNoTrans, 2, 1, 1, x, by_rows ? 1 : 2, 0, c, ld);
        cblas_ssyrk(layout, uplo, CblasNoTrans, 2, 1, 1, x, by_rows ? 1 : 2, 1, c, ld);
        cblas_ssyr(layout, uplo, 2, 1, x, 1, c, ld);
        assert_true(c[0] == 3 && *beside == 6 && c[ld + 1] == 12);
        float y[2];
        cblas_ssymv(layout, uplo, 2, 1, c, ld, x, 1, 0, y, 1);
        assert_true(y[0] == 15 && y[1] == 30);
    }
}

static void what_blas_leaves_unread_may_be_missing(void **state) {
    (void)state;
    float c[2] = {1, 2};
    cblas_saxpy(2, 0, NULL, 1, c, 1);
    cblas_sgemv(CblasColMajor, CblasNoTrans, 2, 2, 0, NULL, 2, NULL, 1, 3, c, 1);
    cblas_sgemv(CblasColMajor, CblasNoTrans, 2, 0, 1, NULL, 2, NULL, 1, 0, c, 1);
    assert_true(c[0] == 3 && c[1] == 6);
}

static void what_the_device_refuses_is_computed(void **state) {
    (void)state;
    const float a[] = {1, 2}, b[] = {3, 4}, one[] = {1, 0}, zero[] = {0, 0};
    float c[2] = {NAN, NAN};
    cblas_cgemm(CblasColMajor, CONJ_NO_TRANS, CblasNoTrans, 1, 1, 1, one, a, 1, b, 1, zero, c, 1);
    assert_true(c[0] == 11 && c[1] == -2);
    cblas_cgemm(CblasRowMajor, CblasTrans, CONJ_NO_TRANS, 1, 1, 1, one, a, 1, b, 1, zero, c, 1);
    assert_true(c[0] == 11 && c[1] == 2);
    cblas_ctrsv(CblasColMajor, CblasLower, CONJ_NO_TRANS, CblasNonUnit, 1, b, 1, c, 1);
    assert_true(fabsf(c[0] - 1) < 1e-6F && fabsf(c[1] - 2) < 1e-6F);
    float sum = 10;
    cblas_saxpy(2, 1, b, 1, &sum, 0);
    assert_true(sum == 17);
    assert_string_equal(complaint, "");
}

static volatile sig_atomic_t signals;

static void count_signal(int number) {
    signals += number == SIGUSR1;
}

/* The first call of the process, so that the driver's threads start under these traps too. */
static void floating_point_state_and_signals_are_left_alone(void **state) {
    (void)state;
    const int traps = FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO;
    signal(SIGUSR1, count_signal);
    fesetround(FE_UPWARD);
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(traps);
    double norm = cblas_dnrm2(100, (double[100]){0}, 1);
    int flags = fetestexcept(FE_ALL_EXCEPT), kept = fegetexcept(), rounding = fegetround();
    fesetenv(FE_DFL_ENV);
    assert_true(norm == 0);
    assert_int_equal(raise(SIGUSR1), 0);
    assert_int_equal(signals, 1);
    assert_int_equal(flags, 0);
    assert_int_equal(kept, traps);
    assert_int_equal(rounding, FE_UPWARD);
    assert_int_equal(this_watch()->launches > 0, has_device);
    if (!has_device)
        return;
    double y = 1;
    cblas_daxpy(1, 1, &(double){1e-30}, 1, &y, 1);
    assert_true(y == 1); /* and those threads round to nearest */
}

/* This program is linked against Clave alone. Another's own BLAS reports as it always has, which
 * the reference testers check. */
static void refusals_reach_the_programs_xerbla(void **state) {
    (void)state;
    float a[4] = {1, 2, 3, 4}, x[2] = {5, 6};
    cblas_strmv(CblasColMajor, CblasLower, CblasNoTrans, CblasUnit, 2, a, 1, x, 1);
    assert_non_null(strstr(complaint, "cblas_strmv: lda"));
    cblas_strmv(CblasColMajor, CblasLower, CblasNoTrans, 0, 2, a, 2, x, 1);
    assert_non_null(strstr(complaint, "diag"));
    assert_true(x[0] == 5 && x[1] == 6);
    assert_true(isnan(cblas_sdot(2, x, 1, NULL, 1)));
    assert_non_null(strstr(complaint, "cblas_sdot: an array is NULL"));
}

int main(int argc, char **argv) {
    const char *place = argc > 1 ? argv[1] : "device";
    has_device = strcmp(place, "device") == 0 || strcmp(place, "alone") == 0;
    this_pose()->no_devices = !has_device;
    setenv("CLAVE_OFFLOAD", "always", 1);
    clave_teardown(); /* links Clave, and so the loader that the layer leads to */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floating_point_state_and_signals_are_left_alone),
        cmocka_unit_test(mixed_dots_sum_in_double),
        cmocka_unit_test(modified_rotation_clears_y),
        cmocka_unit_test(level_one_takes_any_size_and_increment),
        cmocka_unit_test(memory_between_lines_is_not_touched),
        cmocka_unit_test(the_other_triangle_is_not_touched),
        cmocka_unit_test(what_blas_leaves_unread_may_be_missing),
        cmocka_unit_test(what_the_device_refuses_is_computed),
        cmocka_unit_test(refusals_reach_the_programs_xerbla),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
