/* GEMM's portable path: local-memory tiles in plain OpenCL C, within the device's limits. */
#include "blas/gemm_tiling.h"
#include "runtime/precision.h"

/* By the bytes of one sum. The last of each list fits 16 KB and groups of 64. */
static const gemm_tilings tilings_4 = {{{128, 128, 8, 8, 8, 1, 1, 2, 340},
                                        {64, 64, 8, 8, 8, 2, 1, 6, 260},
                                        {32, 32, 8, 4, 4, 2, 1, 12, 150}}};
static const gemm_tilings tilings_8 = {{{128, 64, 8, 8, 4, 2, 1, 2, 180},
                                        {64, 64, 8, 4, 4, 2, 1, 3, 160},
                                        {32, 32, 8, 4, 4, 2, 1, 10, 130}}};
static const gemm_tilings tilings_16 = {
    {{64, 64, 8, 4, 4, 2, 1, 2, 180}, {32, 16, 8, 4, 2, 2, 1, 10, 130}}};

static int64_t group_of(const gemm_tiling *tiling) {
    return (int64_t)(tiling->m / tiling->item_m) * (tiling->n / tiling->item_n);
}

static int64_t local_bytes_of(const gemm_tiling *tiling, int64_t sum_bytes) {
    return ((tiling->m + tiling->n) * sum_bytes + 32) * tiling->k * tiling->stages;
}

/* The tilings that fit groups of `max_group`. A CPU gains nothing by large ones. */
static gemm_tilings fitting(const job *job, clave_precision precision, int64_t max_group) {
    int64_t bytes = scalar_bytes(precision);
    gemm_tilings all = gemm_tuned(job, TUNABLE_GEMM_PORTABLE, precision,
                                  bytes == 4   ? tilings_4
                                  : bytes == 8 ? tilings_8
                                               : tilings_16);
    bool wants_large =
        !job->facts->is_cpu || is_tuned(&job->device->tuning, TUNABLE_GEMM_PORTABLE, precision);
    gemm_tilings fit = {0};
    int count = 0;
    for (const gemm_tiling *tiling = all.at; tiling->m; tiling++)
        if (!tiling[1].m || (wants_large && group_of(tiling) <= max_group &&
                             local_bytes_of(tiling, bytes) <= job->facts->local_bytes))
            fit.at[count++] = *tiling;
    return fit;
}

void gemm_portable(job *job, const gemm_product *product) {
    /* A driver may allow a built kernel smaller groups than the device's, for want of registers. */
    int64_t max_group = job->facts->max_group;
    for (;;) {
        gemm_tilings tilings = fitting(job, product->precision, max_group);
        gemm_choice choice = gemm_choose(job, product, &tilings);
        const gemm_tiling *tiling = &choice.tiling;
        program_spec spec = {.files = "scalar gemm_tile gemm_fma gemm_portable",
                             .precision = product->precision};
        define_tiling(&spec, tiling);
        kernel *kernel = job_kernel(job, &spec, "gemm");
        if (!kernel)
            return;
        int64_t group = group_of(tiling);
        if (group <= kernel->max_group || !tilings.at[1].m || group > max_group) {
            gemm_launch(job, kernel, product,
                        (gemm_cut){tiling->m, tiling->n, tiling->k, choice.parts, .group = group});
            return;
        }
        max_group = group - 1;
    }
}
