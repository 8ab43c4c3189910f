/* What the reference testers leave out of libclave_cblas: the rarer routines, memory between lines,
 * and refusals. It is compiled against the system's cblas.h. */
#include "support/device.h"

#include <cblas.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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

static void memory_between_lines_is_not_touched(void **state) {
    (void)state;
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 3 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(pages + page, page, PROT_NONE), 0);
    float *a = (float *)pages;
    int lda = (int)(2 * page / sizeof *a);
    cblas_sger(CblasColMajor, 2, 2, 1, (float[]){1, 2}, 1, (float[]){3, 4}, 1, a, lda);
    assert_true(a[0] == 3 && a[1] == 6 && a[lda] == 4 && a[lda + 1] == 8);
    assert_true(cblas_sasum(2, a, lda) == 7);
    munmap(pages, 3 * page);
}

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mixed_dots_sum_in_double),
        cmocka_unit_test(modified_rotation_clears_y),
        cmocka_unit_test(level_one_takes_any_size_and_increment),
        cmocka_unit_test(memory_between_lines_is_not_touched),
        cmocka_unit_test(refusals_reach_the_programs_xerbla),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
