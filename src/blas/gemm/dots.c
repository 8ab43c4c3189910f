#include "blas/gemm/dots.h"

#include "blas/gemm/arguments.h"
#include "blas/gemm/cpu.h"
#include "blas/strip.h"
#include "blas/view.h"

enum {
    SIDE = 48, /* of a tile */
    DEPTH_BYTES = 4096,
    LEAST_LENGTH = 128,
    LENGTH_A_LINE = 24,     /* of the thin side: less does not repay the sums across lanes */
    COPIED_SHARE = 32,      /* of the wide operand, that a thin one may be if it must be turned */
    LEAST_COPIED = 1 << 18, /* elements of the wide one, for a launch more */
    LINES_READ_FREE = 16    /* multiply-adds that take as long as an element from memory */
};

static int thin_lines_at_once(const device_facts *facts) {
    return facts->vector_bytes == 64 ? 6 : 4;
}

bool gemm_dots_read(const device_facts *facts, const gemm_product *product,
                    gemm_readings *readings) {
    bool is_a_wide = product->a.rows >= product->b.rows;
    const clave_view *wide = is_a_wide ? &product->a : &product->b;
    const clave_view *thin = is_a_wide ? &product->b : &product->a;
    /* Packed panels win sooner beside a long side, and where the thin one needs a copy too. */
    int64_t most_blocks = wide->rows <= SIDE ? 4 : thin->col_stride == 1 ? 3 : 2;
    if (wide->col_stride != 1 || thin->rows > most_blocks * thin_lines_at_once(facts) ||
        wide->cols < max64(LEAST_LENGTH, LENGTH_A_LINE * thin->rows) ||
        wide->precision != thin->precision || wide->precision == CLAVE_INT8 ||
        is_complex(wide->precision) || wide->structure != CLAVE_GENERAL ||
        thin->structure != CLAVE_GENERAL)
        return false;
    *readings = (gemm_readings){.packs = thin->col_stride != 1};
    *(is_a_wide ? &readings->b : &readings->a) =
        (gemm_reading){.packed = readings->packs, .along_k = true};
    return !readings->packs ||
           (!product->items && !view_repeats(thin) && wide->rows >= COPIED_SHARE * thin->rows &&
            wide->rows * wide->cols >= LEAST_COPIED);
}

void gemm_dots_define(program_spec *spec, const device_facts *facts, const gemm_product *product) {
    define_lanes(spec, facts, product->precision);
    define(spec, "WIDE", facts->vector_bytes == 64 || facts->has_neon ? 4 : 3);
    define(spec, "THIN", thin_lines_at_once(facts));
    define(spec, "SIDE", SIDE);
    define(spec, "DEPTH", DEPTH_BYTES / scalar_bytes(product->precision));
}

/* Every part of k ends at least a vector into its lines, so its last step can reach back. */
bool gemm_dots_launch(job *job, kernel *kernel, const gemm_product *product) {
    gemm_product padded = *product;
    padded.c.rows = max64(padded.c.rows, LINES_READ_FREE);
    padded.c.cols = max64(padded.c.cols, LINES_READ_FREE);
    int64_t tasks = gemm_cpu_tasks(job->facts, &padded);
    int64_t tiles = gemm_tile_count(&product->c, SIDE, SIDE) * product->c.batch;
    int64_t parts = min64(tiles < 2 * tasks ? tasks : 1, product->a.cols / LEAST_LENGTH);
    int64_t groups = gemm_cpu_groups(job->facts, tasks);
    cl_mem taken = groups > 1 ? job_upload(job, &(cl_uint){0}, sizeof(cl_uint)) : NULL;
    gemm_cut cut = {SIDE,
                    SIDE,
                    LEAST_LENGTH,
                    gemm_parts_fit(product, parts, product->room) ? parts : 1,
                    .group = 1,
                    .workers = groups,
                    .more = {ARG(taken)}};
    bool launched = gemm_launch(job, kernel, product, cut);
    if (taken)
        clReleaseMemObject(taken);
    return launched;
}
