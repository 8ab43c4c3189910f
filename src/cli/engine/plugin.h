/* What `--engine starpu` loads at run time, so that the program itself needs neither StarPU nor
 * MPI: libclave_starpu's functions, and the few words that ranks exchange around them. */
#ifndef CLAVE_CLI_ENGINE_PLUGIN_H
#define CLAVE_CLI_ENGINE_PLUGIN_H

#include <clave/starpu.h>

#define TILED_FUNCTIONS(each)                                                                      \
    each(start) each(stop) each(devices) each(tile_size) each(gemm_tile_size) each(create)         \
        each(destroy) each(tile_at) each(transposed) each(conjugated) each(gemm) each(syrk)        \
            each(trsm) each(potrf) each(potrs) each(posv)

typedef struct {
    int rank, count;
    int on_machine;
} mpi_place;

typedef struct {
#define DECLARE(name) __typeof__(clave_starpu_##name) *(name);
    TILED_FUNCTIONS(DECLARE)
#undef DECLARE

    /* Without `join`, the process is alone, and the others do nothing. All wait asleep. */
    mpi_place (*join)(void);
    void (*leave)(void);
    void (*broadcast)(void *bytes, size_t size); /* from rank 0 */
    void (*sum)(long double *values, size_t count);
    void (*largest)(double *values, size_t count);

    double (*peak_resident_bytes)(void); /* of this process so far */
} engine_plugin;

CLAVE_API extern const engine_plugin clave_engine_plugin;

/* The program's way to it, once it is loaded. */
extern const engine_plugin *tiled;

#endif
