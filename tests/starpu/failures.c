/* What goes wrong on one rank, the last, must give every rank the same status, and leave the engine
 * fit for the next call. */
#include "dense.h"
#include "watch.h"

#include <math.h>
#include <string.h>

enum { TILE = 7, SIZE = 33 };

static const clave_scalar one = {1, 0};

static bool is_last(void) {
    return rank == rank_count - 1;
}

static clave_starpu_layout layout_of(int64_t tile) {
    int rows = rank_count == 4 ? 2 : 1;
    return (clave_starpu_layout){.precision = CLAVE_COMPLEX_DOUBLE,
                                 .tile = tile,
                                 .grid_rows = rows,
                                 .grid_cols = rank_count / rows};
}

static twin square(uint64_t seed, clave_structure structure) {
    return twin_make(&seed, layout_of(TILE), (clave_starpu_matrix){.structure = structure}, SIZE,
                     SIZE);
}

static void expect(clave_status got, clave_status due, const char *words) {
    if (got != due || !strstr(clave_last_error(), words))
        fail_msg("rank %d has status %d, '%s'; not %d, '%s'", rank, got, clave_last_error(), due,
                 words);
}

static void expect_from_last(clave_status got, clave_status due, const char *words) {
    char named[32];
    snprintf(named, sizeof named, "on rank %d: ", rank_count - 1);
    expect(got, due, words);
    expect(got, due, rank_count > 1 ? named : "");
}

static void factors_rightly(twin *a, clave_starpu_usage *usage) {
    int64_t info = -1;
    twin_store(a);
    assert_ok(clave_starpu_potrf(&(clave_starpu_call){.usage = usage}, a->view, &info));
    assert_int_equal(info, 0);
    dense_cholesky(a->values, CLAVE_LOWER);
    twin_check(a, 1e-14, "after a failure");
    twin_free(a);
}

void an_indefinite_matrix_gives_its_position(void **state) {
    (void)state;
    const int64_t positions[] = {1, TILE, TILE + 1, 24, SIZE};
    for (size_t i = 0; i < sizeof positions / sizeof *positions; i++) {
        twin a = square(1, CLAVE_HERMITIAN), b = square(2, CLAVE_GENERAL);
        AT(a.values, SIZE - 1, SIZE - 1) = -1;
        AT(a.values, positions[i] - 1, positions[i] - 1) = i % 2 ? NAN : -1;
        twin_store(&a);
        int64_t info = 0;
        assert_ok(clave_starpu_posv(NULL, a.view, b.view, &info));
        assert_int_equal(info, positions[i]);
        twin_check(&b, 0, "B");
        twin_free(&a);
        twin_free(&b);
    }
}

static void bad_layouts_are_refused(void) {
    clave_starpu_layout good = layout_of(TILE), l;
    good.rows = good.cols = SIZE;
    clave_starpu_matrix m;
#define REFUSED(change, status, words)                                                             \
    l = good, (void)(is_last() && ((change), true));                                               \
    expect_from_last(clave_starpu_create(&l, &m), status, words);                                  \
    assert_null(m.store)
    REFUSED(l.precision = CLAVE_HALF, CLAVE_BAD_VALUE, "s, d, c or z");
    REFUSED(l.rows = -1, CLAVE_BAD_SIZE, "-1 by 33");
    REFUSED(l.tile = 0, CLAVE_BAD_SIZE, "the tile is 0");
    REFUSED(l.rows = l.cols = INT32_MAX, CLAVE_BAD_SIZE, "too small");
    REFUSED(l.rows = l.cols = l.tile = 20000, CLAVE_BAD_SIZE, "too large");
    REFUSED(l.grid_rows = 5, CLAVE_BAD_VALUE, "does not fit");
    REFUSED(l.ld = SIZE, CLAVE_BAD_BUFFER, "data is NULL");
    REFUSED((l.data = &m, l.ld = 2), CLAVE_BAD_STRIDE, "ld is 2");
    REFUSED(l.reserved[3] = 1, CLAVE_BAD_VALUE, "reserved");
    l = good;
    l.rows = l.cols = 1 << 22;
    l.tile = 4096;
    expect(clave_starpu_create(&l, &m), CLAVE_NO_MEMORY, "the matrices take");
    good.cols += is_last();
    if (rank_count > 1)
        expect(clave_starpu_create(&good, &m), CLAVE_BAD_VALUE, "the ranks differ");
}

void bad_arguments_are_refused_everywhere(void **state) {
    (void)state;
    bad_layouts_are_refused();
    uint64_t seed = 1;
    twin a = square(1, CLAVE_GENERAL), c = square(2, CLAVE_GENERAL);
    twin thin = twin_make(&seed, layout_of(TILE), (clave_starpu_matrix){0}, SIZE, 3);
    twin coarse = twin_make(&seed, layout_of(TILE + 1), (clave_starpu_matrix){0}, SIZE, SIZE);
    clave_starpu_matrix symmetric = clave_starpu_structured(c.view, CLAVE_SYMMETRIC, CLAVE_LOWER);
    const struct {
        clave_starpu_matrix output;
        clave_status status;
        const char *words;
    } cases[] = {{thin.view, CLAVE_BAD_SIZE, "C is 33 by 3, not 33 by 33"},
                 {coarse.view, CLAVE_BAD_SIZE, "C has tiles of 8"},
                 {a.view, CLAVE_BAD_BUFFER, "cannot be A too"},
                 {{0}, CLAVE_BAD_BUFFER, "C has no tiles"},
                 {symmetric, CLAVE_BAD_VALUE, "C must be general"},
                 {clave_starpu_conjugated(c.view), CLAVE_BAD_VALUE, "cannot be conjugated"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_from_last(
            clave_starpu_gemm(NULL, one, a.view, a.view, one, is_last() ? cases[i].output : c.view),
            cases[i].status, cases[i].words);
    expect(clave_starpu_potrf(NULL, symmetric, &(int64_t){0}), CLAVE_BAD_VALUE, "Hermitian");
    expect(clave_starpu_trsm(NULL, one, a.view, c.view), CLAVE_BAD_VALUE, "must be triangular");
    expect(clave_starpu_start(NULL), CLAVE_BAD_VALUE, "running already");
    if (rank_count > 1)
        expect(is_last() ? clave_starpu_syrk(NULL, one, a.view, one, symmetric)
                         : clave_starpu_gemm(NULL, one, a.view, a.view, one, c.view),
               CLAVE_BAD_VALUE, "the ranks differ");
    twin_check(&c, 0, "C");
    twin_free(&a);
    twin_free(&c);
    twin_free(&thin);
    twin_free(&coarse);
}

void a_failure_reaches_every_rank(void **state) {
    (void)state;
    twin a = square(1, CLAVE_HERMITIAN);
    atomic_llong *const steps[] = {&watch.failing_launch, &watch.failing_upload,
                                   &watch.failing_download};
    const char *const words[] = {"clEnqueueNDRangeKernel", "upload", "download"};
    for (int i = 0; i < 6; i++) {
        twin_store(&a);
        watch_reset();
        *steps[i % 3] = is_last() ? 1 + i / 3 * 2 : 0;
        expect_from_last(clave_starpu_potrf(NULL, a.view, &(int64_t){0}), CLAVE_OPENCL_FAILED,
                         words[i % 3]);
    }
    watch_reset();
    clave_starpu_usage usage = {0};
    factors_rightly(&a, &usage);
    assert_true(usage.pinned);
}

void a_failure_in_place_does_too(void **state) {
    (void)state;
    restart(false, 0);
    twin a = square(1, CLAVE_HERMITIAN);
    for (int i = 0; i < 4; i++) {
        twin_store(&a);
        watch_reset();
        *(i % 2 ? &watch.failing_launch : &watch.failing_wrapping) = is_last() ? 1 + i : 0;
        expect_from_last(clave_starpu_potrf(NULL, a.view, &(int64_t){0}),
                         i % 2 ? CLAVE_OPENCL_FAILED : CLAVE_NO_MEMORY,
                         i % 2 ? "clEnqueueNDRangeKernel" : "clCreateBuffer");
    }
    watch_reset();
    factors_rightly(&a, NULL);
    assert_int_equal(watch.uploads, 0);
}

void too_little_memory_is_a_status(void **state) {
    (void)state;
    uint64_t seed = 1;
    clave_starpu_matrix hermitian = {.structure = CLAVE_HERMITIAN};
    twin a = twin_make(&seed, layout_of(16), hermitian, SIZE, SIZE);
    expect(clave_starpu_potrf(NULL, a.view, &(int64_t){0}), CLAVE_NO_MEMORY,
           "tiles of 16 need 36864 bytes on a device");
    twin_check(&a, 0, "A");
    twin_free(&a);

    /* The device has less than it is allowed, and then its driver pins nothing. */
    watch.refuses_pinning = true;
    a = twin_make(&seed, layout_of(5), hermitian, SIZE, SIZE);
    watch.failing_slot = is_last() ? watch.slots + 3 : 0;
    expect_from_last(clave_starpu_potrf(NULL, a.view, &(int64_t){0}), CLAVE_NO_MEMORY,
                     "the device has room for only 2 of");
    twin_check(&a, 0, "A");
    watch.failing_slot = 0;
    clave_starpu_usage usage = {.pinned = true};
    factors_rightly(&a, &usage);
    assert_false(usage.pinned);
    watch_reset();
}
