/* Assertions on what the paper device launches. Patterns are fnmatch's, over its record. */
#ifndef CLAVE_TESTS_EXPECT_H
#define CLAVE_TESTS_EXPECT_H

#include "choice/paper.h"

#include <clave.h>

#define CALL(...) ((clave_blas_args){__VA_ARGS__})
#define BATCH(routine, ...) CALL(routine | CLAVE_STRIDED_BATCH, __VA_ARGS__)
#define GEMM(p, rows, cols, length, ...)                                                           \
    CALL(CLAVE_GEMM, p, .m = (rows), .n = (cols), .k = (length), __VA_ARGS__)
#define ANY .batch = 1

static const clave_scalar one = {1, 0};

/* Of the latest call. */
void expect_record(const char *pattern, int64_t launches);

/* These make the call first, with an alpha of 1. */
void expect(clave_blas_args args, const char *pattern, int64_t launches);
void expect_with(clave_math math, clave_blas_args args, const char *pattern, int64_t launches);
void expect_product(clave_math math, clave_view a, clave_view b, const char *pattern,
                    int64_t launches);

/* A matrix in buffer `number`. */
clave_view strided(clave_precision p, int number, int64_t rows, int64_t cols, int64_t row_stride,
                   int64_t col_stride);

/* As a tuning file of that format with this entry. */
void tune_as(int format, const char *entry);

#endif
