/* clave_matmul on seeded random problems, against the same mathematics in double. Inputs are small
 * multiples of a power of two, so sums are exact on any kernel, and only the epilogue rounds.
 * A CPU, which compiles slowly, tries some of the mixes of types; a GPU tries all, on large sizes
 * too. */
#include "base/half.h"
#include "base/integers.h"
#include "level3/operand.h"
#include "level3/scope.h"
#include "support/random.h"

#include <clave.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GUARD = 0x55 };

typedef struct {
    clave_view view;
    unsigned char *bytes;
    size_t size;
} matrix;

static unsigned char *place_of(const matrix *x, int64_t i, int64_t j, int64_t member) {
    const clave_view *v = &x->view;
    int64_t at = v->offset + (v->rows > 1 ? i : 0) * v->row_stride +
                 (v->cols > 1 ? j : 0) * v->col_stride +
                 (v->batch > 1 ? member : 0) * v->batch_stride;
    return x->bytes + at * type_bytes(v->precision);
}

typedef union {
    int8_t o;
    uint16_t h, halves[2];
    int32_t i;
    float s;
    double d;
} element;

/* `otherwise` for a matrix that is left out. A row or a column repeats. */
static double get(const matrix *x, int64_t i, int64_t j, int64_t member, double otherwise) {
    if (!x->bytes)
        return otherwise;
    element e = {0};
    memcpy(&e, place_of(x, i, j, member), clave_element_bytes(x->view.precision));
    switch (x->view.precision) {
    case CLAVE_INT8: return e.o;
    case CLAVE_INT32: return e.i;
    case CLAVE_HALF: return from_half(e.h);
    case CLAVE_BFLOAT: return (element){.halves = {0, e.h}}.s;
    case CLAVE_SINGLE: return e.s;
    default: return e.d;
    }
}

static element element_of(clave_precision type, double x) {
    switch (type) {
    case CLAVE_INT8: return (element){.o = (int8_t)x};
    case CLAVE_INT32: return (element){.i = (int32_t)x};
    case CLAVE_HALF: return (element){.h = to_half(x)};
    case CLAVE_BFLOAT: return (element){.h = (element){.s = (float)x}.halves[1]};
    case CLAVE_SINGLE: return (element){.s = (float)x};
    default: return (element){.d = x};
    }
}

static bool is_integer(clave_precision type) {
    return type == CLAVE_INT8 || type == CLAVE_INT32;
}

/* In a random layout, with guards in its gaps. Integers span int8's range; the rest are `unit`
 * times -8 to 8. */
static matrix draw(uint64_t *seed, clave_precision type, int64_t rows, int64_t cols, int64_t batch,
                   bool aligned, double unit) {
    matrix x = {.view = random_placement(seed, type, rows, cols, batch, aligned)};
    const clave_view *v = &x.view;
    int64_t end = v->offset + max64((rows - 1) * v->row_stride, 0) +
                  max64((cols - 1) * v->col_stride, 0) + max64((batch - 1) * v->batch_stride, 0);
    x.size = (size_t)((end + 1) * type_bytes(type));
    x.bytes = memset(test_malloc(x.size), GUARD, x.size);
    for (int64_t e = 0; e < rows * cols * batch; e++) {
        element value =
            element_of(type, is_integer(type) ? (double)random_between(seed, -128, 127)
                                              : (double)random_between(seed, -8, 8) * unit);
        memcpy(place_of(&x, e % rows, e / rows % cols, e / rows / cols), &value,
               clave_element_bytes(type));
    }
    x.view.buffer = upload(x.bytes, x.size);
    return x;
}

enum { A, B, C, D, BIAS, ROWS, COLS, ALPHA, BETA, MATRICES };

static double activated(clave_activation activation, double x) {
    switch (activation) {
    case CLAVE_RELU: return fmax(x, 0);
    case CLAVE_GELU: return x * (1 + tanh(sqrt(2 / acos(-1)) * (x + 0.044715 * x * x * x))) / 2;
    case CLAVE_SILU: return x / (1 + exp(-x));
    default: return x;
    }
}

static bool is_right_at(const clave_matmul_problem *p, const matrix *m, const matrix *result,
                        int64_t i, int64_t j, int64_t member) {
    double sum = 0;
    for (int64_t k = 0; k < p->a.cols; k++)
        sum += get(&m[A], i, k, member, 0) * get(&m[B], k, j, member, 0);
    sum *= get(&m[ALPHA], 0, 0, 0, p->alpha.re) * get(&m[ROWS], i, j, member, 1) *
           get(&m[COLS], i, j, member, 1);
    double old = get(&m[BETA], 0, 0, 0, p->beta.re) * get(&m[m[C].bytes ? C : D], i, j, member, 0);
    double bias = get(&m[BIAS], i, j, member, 0);
    double want = activated(p->activation, sum + old + bias);

    clave_precision type = p->d.precision;
    double epsilon = type == CLAVE_INT32 ? 0 : type == CLAVE_DOUBLE ? 0x1p-52 : 0x1p-23;
    double slack = 6 * epsilon * (fabs(sum) + fabs(old) + fabs(bias));
    if (type == CLAVE_INT8)
        want = fmin(fmax(want, -128), 127);
    slack += type == CLAVE_INT8     ? 0.5
             : type == CLAVE_HALF   ? fmax(0x1p-11 * fabs(want), 0x1p-25)
             : type == CLAVE_BFLOAT ? 0x1p-8 * fabs(want)
                                    : 0;
    double got = get(result, i, j, member, 0);
    bool overflows = type == CLAVE_HALF && fabs(want) + slack >= 65520 && got * want == INFINITY;
    if (fabs(got - want) <= slack || overflows)
        return true;
    print_error("D(%ld, %ld) of member %ld is %.9g, not %.9g\n", (long)i, (long)j, (long)member,
                got, want);
    return false;
}

/* Of a large result, every 97th element. Those that are checked then get back their old bytes. */
static bool is_right(const clave_matmul_problem *p, const matrix *m) {
    matrix result = m[D];
    result.bytes = test_malloc(result.size);
    download(p->d.buffer, result.bytes, result.size);
    int64_t count = p->d.rows * p->d.cols * p->d.batch;
    bool right = true;
    for (int64_t e = 0; e < count && right; e++) {
        int64_t i = e % p->d.rows, j = e / p->d.rows % p->d.cols,
                member = e / p->d.rows / p->d.cols;
        if (count * p->a.cols < 1 << 22 || e % 97 == 0 || e >= count - 16)
            right = is_right_at(p, m, &result, i, j, member);
        memcpy(place_of(&result, i, j, member), place_of(&m[D], i, j, member),
               clave_element_bytes(p->d.precision));
    }
    right = right && memcmp(result.bytes, m[D].bytes, result.size) == 0;
    test_free(result.bytes);
    return right;
}

static void draw_epilogue(uint64_t *seed, clave_matmul_problem *p, matrix *m, bool aligned) {
    clave_precision type = p->d.precision;
    bool exact = type == CLAVE_INT32, narrow = !exact && type != CLAVE_DOUBLE;
    clave_precision factor = narrow ? CLAVE_SINGLE : type;
    int64_t rows = p->d.rows, cols = p->d.cols, batch = one_in(seed, 2) ? p->d.batch : 1;
    double unit = p->a.precision == CLAVE_INT8 ? 0x1p-14 : 0.125;
    bool by_row = one_in(seed, 2);
    if (!one_in(seed, 4))
        m[BIAS] = draw(seed, narrow ? (clave_precision) "hbs"[random_between(seed, 0, 2)] : type,
                       by_row ? rows : 1, by_row ? 1 : cols, batch, false, 0.25);
    if (!exact && one_in(seed, 3))
        m[ROWS] = draw(seed, factor, rows, 1, batch, false, 0.125);
    if (!exact && one_in(seed, 3))
        m[COLS] = draw(seed, factor, 1, cols, 1, false, 0.125);
    p->alpha.re = exact ? -2 : 3 * unit;
    if (!exact && one_in(seed, 3))
        m[ALPHA] = draw(seed, factor, 1, 1, 1, false, unit);
    p->beta.re = one_in(seed, 2) ? 0 : exact ? 3 : -0.5;
    if (one_in(seed, 4))
        m[BETA] = draw(seed, factor, 1, 1, 1, false, 0.125);
    if (one_in(seed, 2))
        m[C] = draw(seed, type, rows, cols, batch, aligned, 0.25);
    p->c = m[m[C].bytes ? C : D].view;
    p->bias = m[BIAS].view;
    p->row_scales = m[ROWS].view;
    p->col_scales = m[COLS].view;
    p->device_alpha = m[ALPHA].view;
    p->device_beta = m[BETA].view;
    p->activation = (clave_activation)random_between(seed, !m[BIAS].bytes, exact ? 1 : 3);
}

typedef struct {
    int64_t least_rows, least_cols, spread, most_k;
} sizes;

static bool trial(uint64_t seed, const char *types, sizes of, bool fused) {
    int64_t rows = of.least_rows + awkward_size(&seed, of.spread);
    int64_t cols = of.least_cols + awkward_size(&seed, of.spread), most_k = of.most_k;
    int64_t k =
        most_k < 1000 && one_in(&seed, 12) ? 0 : most_k / 2 + awkward_size(&seed, most_k / 2);
    int64_t batch = one_in(&seed, 3) ? 3 : 1;
    bool aligned = of.least_cols > 0 || one_in(&seed, 2);
    matrix m[MATRICES] = {0};
    m[A] = draw(&seed, (clave_precision)types[0], rows, k, batch, aligned, 0.125);
    m[B] = draw(&seed, (clave_precision)types[1], k, cols, one_in(&seed, 2) ? batch : 1, aligned,
                0.125);
    m[D] = draw(&seed, (clave_precision)types[2], rows, cols, batch, aligned, 0.25);
    clave_matmul_problem p = clave_matmul_of(m[A].view, m[B].view, m[D].view);
    if (fused)
        draw_epilogue(&seed, &p, m, aligned);
    assert_ok(clave_matmul(&device.call, &p));
    bool right = is_right(&p, m);
    if (!right)
        print_error("%s, %ld x %ld x %ld, batch %ld, activation %d\n", types, (long)rows,
                    (long)cols, (long)k, (long)batch, (int)p.activation);
    for (matrix *x = m; x < m + MATRICES; x++)
        if (x->bytes) {
            clReleaseMemObject(x->view.buffer);
            test_free(x->bytes);
        }
    return right;
}

static void mixes_are_right(void **state) {
    (void)state;
    static const char *const mixes[] = {"shb", "ooi", "bsh", "ooo", "ddd", "hhh",
                                        "bbb", "hhs", "ooh", "oos", "hbs", "sss"};
    size_t count = (const size_t[]){2, 4, COUNT(mixes)}[scale()];
    int wrong = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_chosen((clave_precision)mixes[i][2]))
            continue;
        for (uint64_t seed = 100 * i; seed < 100 * i + (scale() == SMALL ? 4 : 24); seed++)
            wrong += !trial(seed, mixes[i], (sizes){0, 0, scale() == SMALL ? 40 : 100, 80}, true);
        if (i == 1 || scale() == LARGE) /* k is cut into parts, and into passes of the cpu path */
            wrong += !trial(i, mixes[i], (sizes){16, 16, 8, scale() == SMALL ? 1200 : 20000}, true);
        for (uint64_t seed = 100 * i; scale() != SMALL && seed < 100 * i + 6; seed++)
            wrong += !trial(seed, mixes[i], (sizes){200, 0, 12, 150}, true); /* a CPU streams A */
        for (uint64_t seed = 100 * i; scale() == LARGE && seed < 100 * i + 6; seed++)
            wrong += !trial(seed, mixes[i], (sizes){1500, 1500, 500, 600}, seed % 3);
        for (uint64_t seed = 100 * i; scale() == LARGE && seed < 100 * i + 3; seed++) /* relays */
            wrong += !trial(seed, mixes[i], (sizes){300, 200, 200, 9000}, true);
    }
    assert_int_equal(wrong, 0);
}

static void expect_refusal(clave_matmul_problem p, clave_status status, const char *cause) {
    assert_int_equal(clave_matmul(&device.call, &p), status);
    if (!strstr(clave_last_error(), cause))
        fail_msg("'%s' is not in: %s", cause, clave_last_error());
}

static void refusals_name_their_cause(void **state) {
    (void)state;
    cl_mem buffer = upload((char[256]){0}, 256);
#define OF(type, rows, cols) clave_matrix(type, buffer, 0, CLAVE_COLUMN_MAJOR, rows, cols, rows)
#define MIX(a, b, d) clave_matmul_of(OF(a, 2, 4), OF(b, 4, 3), OF(d, 2, 3))
#define REFUSED(problem, field, value, status, cause)                                              \
    do {                                                                                           \
        clave_matmul_problem p = problem;                                                          \
        p.field = value;                                                                           \
        expect_refusal(p, status, cause);                                                          \
    } while (0)
    expect_refusal(MIX('o', 'h', 's'), CLAVE_UNSUPPORTED, "int8 and half that gives single");
    expect_refusal(MIX('s', 's', 'i'), CLAVE_UNSUPPORTED, "gives int32");
    expect_refusal(MIX('i', 'i', 'i'), CLAVE_UNSUPPORTED, "int32 and int32");
    REFUSED(MIX('h', 'h', 'h'), size, 8, CLAVE_BAD_VALUE, "clave_matmul_of");
    REFUSED(MIX('h', 'h', 'h'), reserved, 1, CLAVE_BAD_VALUE, "reserved");
    REFUSED(MIX('h', 'h', 'h'), beta.re, 1, CLAVE_BAD_VALUE, "no C");
    REFUSED(MIX('h', 'h', 'h'), activation, (clave_activation)4, CLAVE_BAD_VALUE, "activation");
    REFUSED(MIX('h', 'h', 'h'), bias, OF('h', 3, 1), CLAVE_BAD_SIZE, "bias is 3 by 1");
    REFUSED(MIX('h', 'h', 'h'), bias, OF('i', 2, 1), CLAVE_UNSUPPORTED, "bias of int32");
    REFUSED(MIX('h', 'h', 'h'), c, OF('s', 2, 3), CLAVE_BAD_VALUE, "C has precision s");
    REFUSED(MIX('h', 'h', 'h'), b.rows, 3, CLAVE_BAD_SIZE, "B is 3 by 3");
    REFUSED(MIX('h', 'h', 'h'), d.row_stride, 0, CLAVE_BAD_STRIDE, "D");
    REFUSED(MIX('o', 'o', 'i'), alpha.re, 0.5, CLAVE_BAD_VALUE, "whole");
    REFUSED(MIX('o', 'o', 'i'), activation, CLAVE_GELU, CLAVE_UNSUPPORTED, "activation");
    REFUSED(MIX('o', 'o', 'i'), row_scales, OF('s', 2, 1), CLAVE_UNSUPPORTED, "no scales");
    REFUSED(MIX('c', 'c', 'c'), activation, CLAVE_RELU, CLAVE_UNSUPPORTED, "activation");
    clave_matmul_problem longest = MIX('o', 'o', 'i');
    longest.a.cols = longest.b.rows = 1 << 17;
    longest.a.col_stride = longest.b.row_stride = 0;
    expect_refusal(longest, CLAVE_BAD_SIZE, "32 bits");
    assert_int_equal(clave_matmul(&device.call, NULL), CLAVE_BAD_VALUE);
    clReleaseMemObject(buffer);
}

int main(int argc, char **argv) {
    read_scope(argc, argv);
    const struct CMUnitTest tests[] = {cmocka_unit_test(mixes_are_right),
                                       cmocka_unit_test(refusals_name_their_cause)};
    return cmocka_run_group_tests(tests, open_scope, close_device);
}
