/* Indices past 2^31, for every operand of every routine that has half precision, and the solves. A
 * small operand is spread over a buffer of 4.8 GB, of which little else is ever touched. */
#include "array.h"
#include "trial.h"

#include <stdlib.h>

enum { SIDE = 37, SQUARE = SIDE * SIDE, SPARE = 1 << 28, BYTES = sizeof(cl_half) };
static const int64_t FAR = INT64_C(1) << 31;

static cl_mem huge; /* NULL where the device has no room */

/* Where an operand's lines of `length` elements lie in the huge buffer. */
typedef struct {
    int64_t elements, length;
    int64_t offset, stride;
} placement;

/* The last two lines start past 2^31. */
static placement spread_lines(int64_t elements, int64_t length) {
    int64_t lines = ceil_div(elements, length);
    return (placement){elements, length, 0, round_up(FAR / (lines - 2) + 1, 8)};
}

static void move_lines(cl_mem small, placement at, bool back) {
    for (int64_t line = 0; line * at.length < at.elements; line++) {
        size_t near = (size_t)(line * at.length) * BYTES;
        size_t far = (size_t)(at.offset + line * at.stride) * BYTES;
        size_t bytes = (size_t)min64(at.length, at.elements - line * at.length) * BYTES;
        assert_int_equal(clEnqueueCopyBuffer(device.queue, back ? huge : small, back ? small : huge,
                                             back ? far : near, back ? near : far, bytes, 0, NULL,
                                             NULL),
                         CL_SUCCESS);
    }
}

static void run_far(clave_blas_args args, int slot, bool by_stride) {
    trial t = trial_prepare(args, 0, &(uint64_t){1});
    clave_operand small = t.args.operands[slot];
    placement at = {t.elements[slot], t.elements[slot], FAR + 8, 0};
    args = t.args;
    args.operands[slot] = (clave_operand){huge, at.offset, small.stride, small.batch_stride};
    if (by_stride) {
        at = spread_lines(t.elements[slot], small.stride);
        args.operands[slot] =
            (clave_operand){huge, 0, at.stride, small.batch_stride / small.stride * at.stride};
    }
    move_lines(small.buffer, at, false);
    assert_ok(clave_blas_run(&device.call, &args));
    move_lines(small.buffer, at, true);
    trial_check(&t);
    trial_release(&t);
}

static void offsets_and_strides_of_every_routine(void **state) {
    (void)state;
    if (!huge)
        skip();
    const clave_routine_info *row;
    for (clave_routine id = 0; (row = clave_routine_at(id)); id++)
        for (int form = 0; form < 2 && strchr(row->precisions, CLAVE_HALF); form++) {
            clave_blas_args args = plain_call(row, CLAVE_HALF);
            args.m = args.n = args.k = SIDE;
            args.transa = args.transb = (clave_transpose)form;
            args.uplo = (clave_uplo)form;
            memset(args.operands, 0, sizeof args.operands);
            lay_out(&args, &(uint64_t){1});
            clave_blas_info info;
            assert_ok(clave_blas_describe(&args, &info));
            for (int i = 0; i < info.operand_count && !info.operands[i].is_index; i++) {
                run_far(args, i, false);
                if (info.operands[i].stride_name && !args.items)
                    run_far(args, i, true);
            }
        }
}

/* Only views take a solve in half. A and B are all ones, so X is 1 in its first row to be found. */
static void solves(void **state) {
    (void)state;
    if (!huge)
        skip();
    for (int form = 0; form < 8; form++) {
        clave_layout layout = (clave_layout)(form % 2);
        clave_uplo uplo = (clave_uplo)(form / 2 % 2);
        int64_t cols = form < 4 ? 1 : SIDE;
        cl_mem ones = array_filled(CLAVE_HALF, 1, SQUARE);
        placement a_at = spread_lines(SQUARE, SIDE), b_at = a_at;
        b_at.offset = 64;
        move_lines(ones, a_at, false);
        move_lines(ones, b_at, false);
        clave_view a = clave_matrix(CLAVE_HALF, huge, 0, layout, SIDE, SIDE, a_at.stride);
        clave_view b = clave_matrix(CLAVE_HALF, huge, b_at.offset, layout, SIDE, cols, b_at.stride);
        assert_ok(clave_trsm(&device.call, (clave_scalar){1, 0},
                             clave_structured(a, CLAVE_TRIANGULAR, uplo), b));
        move_lines(ones, b_at, true);
        double complex *x = array_take(CLAVE_HALF, ones, SQUARE);
        b = clave_matrix(CLAVE_HALF, NULL, 0, layout, SIDE, cols, SIDE);
        for (int64_t i = 0; i < SIDE * cols; i++)
            assert_true(x[element_index(&b, i % SIDE, i / SIDE)] ==
                        (i % SIDE == (uplo == CLAVE_LOWER ? 0 : SIDE - 1)));
        free(x);
    }
}

static int open_huge(void **state) {
    size_t bytes = (size_t)(FAR + SPARE) * BYTES;
    if (open_device(state) != 0)
        return -1;
    huge = clCreateBuffer(device.context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    if (!huge)
        print_message("the device has no buffer of %zu bytes\n", bytes);
    return 0;
}

static int close_huge(void **state) {
    if (huge)
        clReleaseMemObject(huge);
    return close_device(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(offsets_and_strides_of_every_routine),
                                       cmocka_unit_test(solves)};
    return cmocka_run_group_tests(tests, open_huge, close_huge);
}
