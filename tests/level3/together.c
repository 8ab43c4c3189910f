/* Kernels whose groups hand each other results, many at once on several queues: each call ends, and
 * gives the bits that it gives alone. A count that was shared, or left standing, would show. */
#include "base/integers.h"
#include "level3/operand.h"
#include "level3/scope.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

enum { QUEUES = 3, ROUNDS = 6, ROWS = 700, LONG = ROWS * ROWS };

typedef clave_status routine(const clave_call *call, clave_view a, clave_view x);

static clave_view first_rows(clave_view x, int64_t rows) {
    return clave_vector(x.precision, x.buffer, 0, rows, 1);
}

static clave_status dot(const clave_call *call, clave_view a, clave_view x) {
    return clave_dot(call, first_rows(a, LONG), first_rows(a, LONG), first_rows(x, 1));
}

static clave_status search(const clave_call *call, clave_view a, clave_view x) {
    return clave_amin(call, first_rows(a, LONG), (clave_index){.buffer = x.buffer});
}

static clave_status long_rows(const clave_call *call, clave_view a, clave_view x) {
    clave_view rows =
        clave_matrix(a.precision, a.buffer, 0, CLAVE_ROW_MAJOR, 2, LONG / 2, LONG / 2);
    return clave_gemv(call, (clave_scalar){1, 0}, rows, first_rows(a, LONG / 2),
                      (clave_scalar){1, 0}, first_rows(x, 2));
}

static clave_status solve(const clave_call *call, clave_view a, clave_view x) {
    a = clave_structured(a, CLAVE_TRIANGULAR, CLAVE_LOWER);
    a.unit_diagonal = true;
    return clave_trsv(call, a, x);
}

static void open_queues(cl_command_queue queues[QUEUES]) {
    cl_command_queue_properties offered = 0;
    clGetDeviceInfo(device.id, CL_DEVICE_QUEUE_PROPERTIES, sizeof offered, &offered, NULL);
    for (int i = 0; i < QUEUES; i++) {
        queues[i] =
            clCreateCommandQueue(device.context, device.id,
                                 i ? 0 : offered & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
        assert_non_null(queues[i]);
    }
}

/* Each call has its own copy of `start` to write, and the first runs alone. */
static bool repeats_itself(routine *run, clave_view a, const char *start) {
    size_t bytes = ROWS * clave_element_bytes(a.precision);
    cl_command_queue queues[QUEUES];
    open_queues(queues);
    cl_mem results[1 + QUEUES * ROUNDS];
    for (size_t i = 0; i < COUNT(results); i++)
        results[i] = upload(start, bytes);
    for (size_t i = 0; i < COUNT(results); i++) {
        cl_command_queue queue = queues[i % QUEUES];
        assert_ok(run(&(clave_call){.queue = queue}, a,
                      clave_vector(a.precision, results[i], 0, ROWS, 1)));
        assert_int_equal(i ? clFlush(queue) : clFinish(queue), CL_SUCCESS);
    }
    for (int i = 0; i < QUEUES; i++) {
        assert_int_equal(clFinish(queues[i]), CL_SUCCESS);
        clReleaseCommandQueue(queues[i]);
    }
    char *alone = malloc(2 * bytes);
    assert_non_null(alone);
    bool same = true;
    for (size_t i = 0; i < COUNT(results); i++) {
        download(results[i], i ? alone + bytes : alone, bytes);
        same &= !i || memcmp(alone, alone + bytes, bytes) == 0;
        clReleaseMemObject(results[i]);
    }
    free(alone);
    return same;
}

/* The right-hand side is A's first column, and then the NaN whose bits are all ones. */
static bool calls_side_by_side(uint64_t *seed, clave_precision precision) {
    operand a = random_operand(
        seed, clave_matrix(precision, NULL, 0, CLAVE_COLUMN_MAJOR, ROWS, ROWS, ROWS));
    for (int64_t i = 0; i < LONG; i++)
        a.values[i] /= 32;
    send(&a, 0);
    static char start[ROWS * sizeof(cl_double2)];
    download(a.view.buffer, start, ROWS * clave_element_bytes(precision));
    routine *routines[] = {dot, search, long_rows, solve};
    bool right = true;
    for (size_t i = 0; i < COUNT(routines) && right; i++)
        if (!(right = repeats_itself(routines[i], a.view, start)))
            print_error("%c: routine %d gave other bits\n", (char)precision, (int)i);
    memset(start, 0xff, sizeof start);
    right &= repeats_itself(solve, a.view, start);
    free_operand(&a);
    return right;
}

/* With and without the hint. Half of the products are small and deep, and so are cut along k. */
static bool a_hint_changes_no_bit(uint64_t *seed, clave_precision precision) {
    int64_t most = one_in(seed, 2) ? 600 : 40, k = random_between(seed, 9, most > 40 ? 400 : 20000);
    int64_t m = random_between(seed, 20, most), n = random_between(seed, 20, most);
    const int64_t shapes[][2] = {{m, k}, {k, n}, {m, n}};
    operand x[3];
    for (int i = 0; i < 3; i++) {
        x[i] = random_operand(seed, clave_matrix(precision, NULL, 0, CLAVE_COLUMN_MAJOR,
                                                 shapes[i][0], shapes[i][1], shapes[i][0]));
        send(&x[i], 0);
    }
    size_t bytes = (size_t)(m * n) * clave_element_bytes(precision);
    char *results = malloc(2 * bytes);
    assert_non_null(results);
    download(x[2].view.buffer, results, bytes);
    clave_view c[2] = {x[2].view, x[2].view};
    c[1].buffer = upload(results, bytes);
    int units = pose_units(16);
    for (size_t i = 0; i < 2; i++) {
        clave_call call = {.queue = device.queue,
                           .side_by_side = i ? random_between(seed, 2, 9) : 0};
        assert_ok(clave_gemm(&call, (clave_scalar){0.7, 0}, x[0].view, x[1].view,
                             (clave_scalar){0.3, 0}, c[i]));
        download(c[i].buffer, results + i * bytes, bytes);
    }
    pose_units(units);
    bool same = memcmp(results, results + bytes, bytes) == 0;
    if (!same)
        print_error("%c: %dx%dx%d gave other bits\n", (char)precision, (int)m, (int)n, (int)k);
    clReleaseMemObject(c[1].buffer);
    free(results);
    for (int i = 0; i < 3; i++)
        free_operand(&x[i]);
    return same;
}

int main(int argc, char **argv) {
    read_scope(argc, argv);
    const struct CMUnitTest tests[] = {TRIALS(calls_side_by_side, 1),
                                       TRIALS(a_hint_changes_no_bit, 20)};
    return cmocka_run_group_tests(tests, open_scope, close_device);
}
