/* What the driver sees: the memory that is taken, workspace included, and the bytes that move. */
#include "dense.h"
#include "watch.h"

#include "base/integers.h"

#include <stdlib.h>

enum { TILE = 64, TILE_BYTES = TILE * TILE * 8, ALLOWED = 24 * TILE_BYTES };

static const clave_scalar one = {1, 0}, zero = {0, 0};

static twin make(uint64_t seed, clave_structure structure, int64_t rows, int64_t cols) {
    int down = rank_count == 4 ? 2 : 1;
    clave_starpu_layout layout = {
        .precision = CLAVE_DOUBLE, .tile = TILE, .grid_rows = down, .grid_cols = rank_count / down};
    return twin_make(&seed, layout, (clave_starpu_matrix){.structure = structure}, rows, cols);
}

static void check_usage(const clave_starpu_usage *usage) {
    assert_int_equal(usage->bytes_uploaded, watch.bytes_uploaded);
    assert_int_equal(usage->bytes_downloaded, watch.bytes_downloaded);
    assert_in_range(usage->device_bytes, 1, watch.most_bytes_held);
    assert_in_range(watch.most_bytes_held, 1, ALLOWED);
    assert_true((usage->bytes_received > 0) == (rank_count > 1));
    watch_reset();
}

/* The triangle alone is over four times what a device may hold, and so are the product's three. */
void a_large_problem_stays_within_its_memory(void **state) {
    (void)state;
    enum { SIZE = 6 * TILE - 1, ORDER = 14 * TILE - 3 };
    _Static_assert(3 * SIZE * SIZE * 8 > 4 * ALLOWED && ORDER * ORDER / 2 * 8 > 4 * ALLOWED, "");
    restart(false, ALLOWED);
    if (rank_count == 4) /* each of which would work out the whole result */
        return;
    clave_starpu_usage usage;
    const clave_starpu_call call = {.usage = &usage};
    twin a = make(1, CLAVE_GENERAL, SIZE, SIZE), b = make(2, CLAVE_GENERAL, SIZE, SIZE);
    twin c = make(3, CLAVE_GENERAL, SIZE, SIZE);
    assert_ok(clave_starpu_gemm(&call, one, a.view, b.view, zero, c.view));
    dense_multiply(1, a.values, b.values, 0, c.values);
    twin_check(&c, 1e-12, "C");
    if (rank_count == 1) { /* in blocks of 2 by 3 tiles, where tile by tile it would be 12 times */
        assert_int_equal(usage.bytes_uploaded, 5 * SIZE * SIZE * 8);
        assert_int_equal(usage.bytes_downloaded, SIZE * SIZE * 8);
    }
    check_usage(&usage);
    twin_free(&a);
    twin_free(&b);
    twin_free(&c);

    int64_t info = -1;
    a = make(4, CLAVE_SYMMETRIC, ORDER, ORDER);
    assert_ok(clave_starpu_potrf(&call, a.view, &info));
    assert_int_equal(info, 0);
    dense_cholesky(a.values, CLAVE_LOWER);
    twin_check(&a, 1e-14, "A");
    check_usage(&usage);
    twin_free(&a);
}

static void note_progress(double share, void *context) {
    double *notes = context;
    assert_true(share >= notes[0] && share <= 1);
    notes[0] = share;
    notes[1]++;
}

void what_fits_moves_once_and_early(void **state) {
    (void)state;
    enum { SIDE = 5, ORDER = SIDE * TILE, DEPTH = 20 };
    clave_starpu_usage usage;
    double notes[2] = {0};
    const clave_starpu_call call = {.usage = &usage, .progress = note_progress, .context = notes};
    twin a = make(1, CLAVE_SYMMETRIC, ORDER, ORDER);
    assert_ok(clave_starpu_potrf(&call, a.view, &(int64_t){0}));
    assert_true(notes[0] == 1 && notes[1] > 1);
    assert_int_equal(usage.bytes_uploaded, usage.bytes_downloaded + usage.bytes_received);
    if (rank_count == 1)
        assert_int_equal(usage.bytes_downloaded, SIDE * (SIDE + 1) / 2 * TILE_BYTES);
    check_usage(&usage);
    twin_free(&a);
    if (rank_count > 1)
        return;

    /* A step has 6 tasks and 5 uploads. Left to StarPU, those would be at most one step ahead. */
    a = make(1, CLAVE_GENERAL, INT64_C(3) * TILE, (int64_t)DEPTH * TILE);
    twin b = make(2, CLAVE_GENERAL, (int64_t)DEPTH * TILE, INT64_C(2) * TILE);
    twin c = make(3, CLAVE_GENERAL, INT64_C(3) * TILE, INT64_C(2) * TILE);
    assert_ok(clave_starpu_gemm(NULL, one, a.view, b.view, zero, c.view));
    assert_int_equal(watch.uploads, 5 * DEPTH);
    assert_int_equal(watch.launches, 6 * DEPTH);
    int64_t most_ahead = 0;
    for (int i = 0; i < 5 * DEPTH; i++)
        most_ahead = max64(most_ahead, i / 5 - watch.launches_at_upload[i] / 6);
    assert_in_range(most_ahead, 2, 3);
    twin_free(&a);
    twin_free(&b);
    twin_free(&c);
}

/* A is one tile, on rank 0, and every rank needs it. */
void a_tile_is_passed_on(void **state) {
    (void)state;
    uint64_t seed = 1;
    clave_starpu_layout row = {
        .precision = CLAVE_DOUBLE, .tile = TILE, .grid_rows = 1, .grid_cols = rank_count};
    twin a = twin_make(&seed, row, (clave_starpu_matrix){0}, TILE, TILE);
    twin b = twin_make(&seed, row, (clave_starpu_matrix){0}, TILE, INT64_C(8) * TILE);
    twin c = twin_make(&seed, row, (clave_starpu_matrix){0}, TILE, INT64_C(8) * TILE);
    clave_starpu_usage usage;
    assert_ok(clave_starpu_gemm(&(clave_starpu_call){.usage = &usage}, one, a.view, b.view, zero,
                                c.view));
    dense_multiply(1, a.values, b.values, 0, c.values);
    twin_check(&c, 1e-13, "C");
    const int copies[][4] = {[1] = {0}, [2] = {1, 0}, [4] = {2, 1, 0, 0}};
    if (rank_count <= 4 && rank_count != 3)
        assert_int_equal(usage.bytes_sent, copies[rank_count][rank] * TILE_BYTES);
    assert_int_equal(usage.bytes_received, rank > 0 ? TILE_BYTES : 0);
    twin_free(&a);
    twin_free(&b);
    twin_free(&c);
}

/* Unless its driver would keep copies. */
void a_cpu_works_in_place(void **state) {
    (void)state;
    for (int copies = 0; copies <= (rank_count == 1); copies++) {
        watch.copies_host_memory = copies;
        restart(false, 0);
        clave_starpu_usage usage;
        twin a = make(1, CLAVE_SYMMETRIC, INT64_C(5) * TILE, INT64_C(5) * TILE);
        assert_ok(clave_starpu_potrf(&(clave_starpu_call){.usage = &usage}, a.view, &(int64_t){0}));
        dense_cholesky(a.values, CLAVE_LOWER);
        twin_check(&a, 1e-14, "A");
        twin_free(&a);
        assert_int_equal(watch.uploads + watch.downloads, copies * 2 * 15);
        assert_int_equal(usage.bytes_uploaded, watch.bytes_uploaded);
        assert_int_equal(usage.device_bytes > 0, copies);
        assert_int_equal(watch.wrappings, watch.unwrappings);
    }
}

/* Never on a grid that is new to the kernel, which makes PoCL before 6 abort. */
void a_cpus_tasks_overlap(void **state) {
    (void)state;
    if (rank_count > 1)
        return;
    restart(false, 0);
    clave_starpu_layout layout = {
        .precision = CLAVE_DOUBLE, .rows = 1290, .cols = 1290, .tile = 256};
    clave_starpu_matrix a, c;
    assert_ok(clave_starpu_create(&layout, &c));
    layout.cols = 1280; /* a short last step would run alone, and wait for the others */
    assert_ok(clave_starpu_create(&layout, &a));
    clave_starpu_tile tile;
    for (int64_t i = 0; clave_starpu_tile_at(a, i, &tile); i++)
        for (int64_t at = 0; at < tile.rows * tile.cols; at++)
            ((double *)tile.data)[at] = 1;
    watch.counts_overlaps = true;
    watch.late_launch = 6 * 6 * 5 - 1;
    assert_ok(clave_starpu_gemm(NULL, one, a, clave_starpu_transposed(a), zero, c));
    for (int64_t i = 0; clave_starpu_tile_at(c, i, &tile); i++)
        for (int64_t at = 0; at < tile.rows * tile.cols; at++)
            assert_true(((double *)tile.data)[at] == 1280);
    assert_int_equal(watch.launches, watch.late_launch + 1);
    assert_int_not_equal(watch.overlaps, 0);
    assert_int_equal(watch.risky_overlaps, 0);
    watch_reset();
    clave_starpu_destroy(a);
    clave_starpu_destroy(c);
}

static int64_t tile_with(const char *profile, int64_t device_bytes, int64_t size) {
    char path[] = "/tmp/clave-profile-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    assert_non_null(file);
    fprintf(file, "format 2\nfamily cpu\n%s\n", profile);
    fclose(file);
    setenv("CLAVE_TUNING", path, 1);
    restart(false, device_bytes);
    unsetenv("CLAVE_TUNING");
    remove(path);
    return clave_starpu_tile_size(CLAVE_DOUBLE, size, 1);
}

void tiles_follow_memory_and_profile(void **state) {
    (void)state;
    assert_int_equal(clave_starpu_tile_size(CLAVE_DOUBLE, 4000, 1), 32);
    assert_int_equal(clave_starpu_tile_size(CLAVE_HALF, 4000, 1), 0);
    clave_starpu_stop();
    assert_int_equal(watch.bytes_held, 0);
    if (rank_count > 1)
        return;
    const char *slow = "tile staged_fma d 32 32 8 4 4 2 1 10 7 8";
    const char *quick = "tile staged_fma d 32 32 8 4 4 2 1 10 60 8";
    assert_int_equal(tile_with(slow, 1 << 30, 32768), 512);
    assert_int_equal(tile_with(quick, 1 << 30, 32768), 1024);
    assert_int_equal(clave_starpu_tile_size(CLAVE_DOUBLE, 2100, 1), 544);
    assert_int_equal(clave_starpu_tile_size(CLAVE_DOUBLE, 12000, 4), 768);
    assert_int_equal(clave_starpu_gemm_tile_size(CLAVE_DOUBLE, 8192, 4), 1024);
    assert_int_equal(clave_starpu_gemm_tile_size(CLAVE_DOUBLE, 6500, 4), 832);
    assert_int_equal(clave_starpu_tile_size(CLAVE_DOUBLE, 8192, 4), 512);
    assert_int_equal(clave_starpu_gemm_tile_size(CLAVE_DOUBLE, 2100, 1), 544);
    clave_starpu_stop();
}
