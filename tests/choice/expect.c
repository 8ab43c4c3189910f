#include "choice/expect.h"

#include <fnmatch.h>
#include <stdio.h>

void expect_record(const char *pattern, int64_t launches) {
    if (fnmatch(pattern, paper.record, 0) != 0 || paper.launches != launches)
        fail_msg("wanted %ld launches like %s, but there were %ld:\n%.800s", (long)launches,
                 pattern, (long)paper.launches, paper.record);
}

void expect_with(clave_math math, clave_blas_args args, const char *pattern, int64_t launches) {
    args.alpha = one;
    assert_ok(run_on_paper(args, math));
    expect_record(pattern, launches);
}

void expect(clave_blas_args args, const char *pattern, int64_t launches) {
    expect_with(CLAVE_MATH_IEEE, args, pattern, launches);
}

clave_view strided(clave_precision p, int number, int64_t rows, int64_t cols, int64_t row_stride,
                   int64_t col_stride) {
    return (clave_view){paper_buffer(number), p,          INT64_C(1) << 32, rows, cols,
                        row_stride,           col_stride, .batch = 1};
}

void expect_product(clave_math math, clave_view a, clave_view b, const char *pattern,
                    int64_t launches) {
    clave_view c = strided(a.precision, 2, a.rows, b.cols, 1, a.rows);
    assert_ok(clave_gemm(&(clave_call){.math = math}, one, a, b, one,
                         clave_batched(c, a.batch, a.rows * b.cols)));
    expect_record(pattern, launches);
}

void tune_as(int format, const char *entry) {
    char text[200];
    snprintf(text, sizeof text, "format %d\ndevice any\n%s", format, entry);
    tuning_fault fault;
    if (!tuning_parse(text, (tuned_device){"any", ""}, &paper.state.tuning, &fault))
        fail_msg("%s", fault.text);
}
