/* A CPU's kernels read by whole vectors, past the ends of lines. Here operands of ones start or end
 * at a page that must not be touched, in memory that such a device uses in place. */
#include "support/device.h"

#include <sys/mman.h>
#include <unistd.h>

enum { ROOM = 1 << 16, LONG_SIDE = 150, SHORT_SIDE = 70 };

static const clave_scalar one = {1, 0}, zero = {0, 0};

static struct {
    char *pages;
    size_t bytes;
    cl_mem ones, results;
} fence;

static int open_fence(void **state) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    fence.bytes = ROOM * sizeof(float) + 2 * page;
    fence.pages = mmap(NULL, fence.bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    float *ones = (float *)(fence.pages + page);
    if (mprotect(ones, ROOM * sizeof(float), PROT_READ | PROT_WRITE) || open_device(state))
        return -1;
    for (int i = 0; i < ROOM; i++)
        ones[i] = 1;
    fence.results = upload(ones, ROOM * sizeof(float));
    fence.ones =
        clCreateBuffer(device.context, CL_MEM_USE_HOST_PTR, ROOM * sizeof(float), ones, NULL);
    return fence.ones ? 0 : -1;
}

static int close_fence(void **state) {
    clReleaseMemObject(fence.ones);
    clReleaseMemObject(fence.results);
    return close_device(state) || munmap(fence.pages, fence.bytes);
}

static clave_view ones_at(bool at_end, clave_layout layout, int64_t rows, int64_t cols) {
    return clave_matrix(CLAVE_SINGLE, fence.ones, at_end ? ROOM - rows * cols : 0, layout, rows,
                        cols, layout == CLAVE_COLUMN_MAJOR ? rows : cols);
}

static int64_t row_sum(const clave_view *a, int64_t row) {
    if (a->structure != CLAVE_TRIANGULAR)
        return a->cols;
    return a->uplo == CLAVE_LOWER ? row + 1 : a->cols - row;
}

static void assert_product(bool at_end, clave_view a, int64_t cols) {
    clave_view b = ones_at(at_end, CLAVE_COLUMN_MAJOR, a.cols, cols);
    clave_view c =
        clave_matrix(CLAVE_SINGLE, fence.results, 0, CLAVE_COLUMN_MAJOR, a.rows, cols, a.rows);
    assert_ok((cols == 1 ? clave_gemv : clave_gemm)(&device.call, one, a, b, zero, c));
    static float got[ROOM];
    download(fence.results, got, (size_t)(a.rows * cols) * sizeof *got);
    for (int64_t i = 0; i < a.rows * cols; i++)
        assert_true(got[i] == (float)row_sum(&a, i % a.rows));
}

static void full_matrices(void **state) {
    (void)state;
    for (int64_t side = 1; side <= SHORT_SIDE; side++)
        for (int way = 0; way < 8; way++) {
            bool at_end = way & 1;
            clave_layout layout = way & 2 ? CLAVE_ROW_MAJOR : CLAVE_COLUMN_MAJOR;
            int64_t cols = way & 4 ? side + 1 : 1;
            assert_product(at_end, ones_at(at_end, layout, side, LONG_SIDE + side), cols);
            assert_product(at_end, ones_at(at_end, layout, LONG_SIDE + side, side), cols);
        }
}

static void triangles(void **state) {
    (void)state;
    for (int64_t side = 1; side <= LONG_SIDE; side++)
        for (int way = 0; way < 16; way++) {
            bool at_end = way & 1;
            clave_view a =
                ones_at(at_end, way & 2 ? CLAVE_ROW_MAJOR : CLAVE_COLUMN_MAJOR, side, side);
            assert_product(at_end,
                           clave_structured(a, way & 4 ? CLAVE_TRIANGULAR : CLAVE_SYMMETRIC,
                                            way & 8 ? CLAVE_UPPER : CLAVE_LOWER),
                           1);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(full_matrices),
                                       cmocka_unit_test(triangles)};
    return cmocka_run_group_tests(tests, open_fence, close_fence);
}
