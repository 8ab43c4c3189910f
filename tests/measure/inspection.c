/* Libraries that are nearly right. Each is OpenBLAS with one flaw, beside OpenBLAS without it. */
#include "stand_in.h"

#include "cli/measure/elements.h"

#include <stdlib.h>

static int calls;

/* The flaws that take a number. */
static int64_t skipped_first, skipped_count;
static int spoiling_call;

static bool honest(session *s, void *const *data) {
    calls++;
    return openblas_library.call(s, data);
}

/* Takes some terms of the first operand's last row, or of a vector, for `neutral`. */
static bool with_terms_hidden(session *s, void *const *data, double neutral) {
    const case_operand *first = &s->c->operands[0];
    const clave_view *view = &first->view;
    char *copy = malloc(operand_bytes(first));
    memcpy(copy, data[0], operand_bytes(first));
    for (int64_t i = skipped_first; i < skipped_first + skipped_count; i++)
        store(view->precision, copy,
              view->cols > 1 ? element_index(view, view->rows - 1, i) : element_index(view, i, 0),
              neutral);
    honest(s, (void *[]){copy, data[1], data[2]});
    free(copy);
    return true;
}

static bool skips_terms(session *s, void *const *data) {
    return with_terms_hidden(s, data, s->c->blas.routine == CLAVE_AMIN ? 9 : 0);
}

static bool works_once(session *s, void *const *data) {
    return calls > 0 || honest(s, data);
}

static bool spoils_input(session *s, void *const *data) {
    honest(s, data);
    if (calls == spoiling_call)
        store(s->c->precision, data[0], s->c->operands[0].elements - 1, 0);
    return true;
}

static bool remembers(session *s, void *const *data) {
    static char kept[1024];
    size_t bytes = operand_bytes(&s->c->operands[1]);
    if (calls == 0 && honest(s, data))
        memcpy(kept, data[1], bytes);
    memcpy(data[1], kept, bytes);
    return true;
}

static bool overruns_later(session *s, void *const *data) {
    honest(s, data);
    if (calls > 1)
        store(s->c->precision, data[1], -1, 0);
    return true;
}

static void expect_wrong(const char *line, bool (*flawed)(session *, void *const *),
                         const char *says) {
    assert_true(library_open(&openblas_library, NULL));
    library libraries[2] = {openblas_library, openblas_library};
    libraries[1].call = flawed;
    measure_settings settings = measure_defaults;
    settings.samples = settings.calls = 1;
    measurement results[2];
    calls = 0;
    measure_stand_ins(line, &settings, libraries, 2, results);
    if (results[0].status != STATUS_OK)
        fail_msg("%s: OpenBLAS was refused: %s", line, results[0].message);
    if (results[1].status != STATUS_WRONG || !strstr(results[1].message, says))
        fail_msg("%s: the flaw was not named: '%s'", line, results[1].message);
}

static void every_term_counts(void **state) {
    (void)state;
    enum { M = 1 << 20 };
    static const struct {
        const char *line;
        int64_t first, count;
    } flaws[] = {
        {"asum -n 16M", 16 * M - 15000, 15000},
        {"asum -n 1M", 777777, 1},
        {"asum -p c -n 1M --incx 2", 0, 1},
        {"nrm2 -n 1M", M - 1, 1},
        {"nrm2 -n 1M", M / 2, 16},
        {"dot -n 4M", 1234567, 1},
        {"amax -n 64K", 65535, 1},
        {"amax -p z -n 64K", 0, 1},
        {"amin -n 64K", 65535, 1},
        {"gemv -m 2 -n 2M --alpha -0.5 --beta 2", 2 * M - 1, 1},
        {"gemm -m 2 -n 2 -k 2M", M, 1},
    };
    for (size_t i = 0; i < COUNT(flaws); i++) {
        skipped_first = flaws[i].first;
        skipped_count = flaws[i].count;
        expect_wrong(flaws[i].line, skips_terms, "error");
    }
}

static void inputs_must_stay(void **state) {
    (void)state;
    for (spoiling_call = 1; spoiling_call <= 3; spoiling_call += 2) {
        expect_wrong("copy -n 99", spoils_input, "changed its input x");
        expect_wrong("trsm -p z --size 9", spoils_input, "changed its input A");
    }
}

static void what_is_timed_is_checked(void **state) {
    (void)state;
    expect_wrong("axpy -n 99", works_once, "in a later call");
    expect_wrong("gemm --size 9", works_once, "in a later call");
    expect_wrong("copy -n 99", remembers, "in a later call");
    expect_wrong("copy -n 99", overruns_later, "wrote outside");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_term_counts),
        cmocka_unit_test(inputs_must_stay),
        cmocka_unit_test(what_is_timed_is_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
