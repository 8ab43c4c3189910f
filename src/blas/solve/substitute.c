/* Chooses a substitution kernel: on a CPU by the number of right-hand sides; on a GPU, one for tiny
 * triangles, one for few right-hand sides, and tiles for the rest, or blocks for a product. */
#include "blas/solve/substitute.h"

#include "blas/gemv/gemv.h"
#include "blas/stream.h"
#include "blas/strip.h"
#include "blas/view.h"

enum { CPU_VECTOR_ROWS = 512, CPU_LINK_PANELS = 16, CPU_LEAST_LINKS = 4, CPU_NARROW_STRIPS = 8 };
enum { LEAST_TILE_ROWS = 32, LEAST_TILE_COLS = 8 };
enum { CROWDED_GROUPS_PER_UNIT = 3, CROWDED_ROWS = 64 };
enum { PRODUCT_ROWS = 64, PRODUCT_COLS = 32, PRODUCT_SUMS = 8 };
enum { CHAIN_ROWS = 64, CHAIN_COLS = 4, CHAIN_GROUPS_PER_UNIT = 4, LEAST_LINKS = 8 };
enum { DIRECT_ROWS = 8, DIRECT_ITEMS = 64, DIRECT_SIDES = 1024 };

typedef struct {
    job *job;
    const clave_view *a, *b;
    bool multiplies;
} request;

static program_spec spec_of(const request *r, const char *files, int64_t rows) {
    program_spec spec = {.files = files, .precision = r->b->precision};
    define(&spec, "MULTIPLIES", r->multiplies);
    define(&spec, "MAY_BE_PACKED", r->a->storage == CLAVE_PACKED);
    define(&spec, "ROWS", rows);
    return spec;
}

static substitution cpu_vector(const request *r) {
    stream_program program = {"solve_vector",
                              .cpu_files = GEMV_CPU_FILES " pivot links_cpu solve_cpu_vector"};
    kernel *solve = find_one_item_kernel(r->job, &program, r->b->precision).kernel;
    return (substitution){solve, launch_vector, 1, CPU_VECTOR_ROWS, 1, .block_rows = r->a->rows};
}

static substitution cpu_strips(const request *r) {
    job *job = r->job;
    clave_precision precision = r->b->precision;
    trsm_cpu_parameters p =
        tuned_values(&job->device->tuning, TUNABLE_TRSM_CPU, precision).trsm_cpu;
    int64_t cols = strip_length(job->facts, precision), link = (int64_t)CPU_LINK_PANELS * p.rows;
    int64_t room = job->facts->local_bytes / (2 * (int64_t)job->facts->vector_bytes);
    int64_t block_rows = min64(p.block, room - (r->multiplies ? 9 : 1) * (int64_t)p.rows - 1);
    int64_t strips = ceil_div(r->b->cols, cols), cores = cores_of(job);
    /* A narrow chain has a short way through, but each packs A for itself. */
    bool is_narrow = strips <= CPU_NARROW_STRIPS && r->a->rows < CPU_LEAST_LINKS * link * cores;
    int64_t width = min64(block_rows / link - 1, is_narrow ? 2 : 4);
    /* Too few strips for the cores: a solve shares out its rows, and a product is GEMM's. */
    bool are_few =
        r->a->rows >= CPU_LEAST_LINKS * link && cores > 1 && strips * r->b->batch < 2 * cores;
    if (are_few && r->multiplies)
        return (substitution){0};
    /* Each link has a square of workspace, and together they must not outgrow A. */
    bool is_chain =
        are_few && width > 0 && ceil_div(strips, width) * r->b->batch * link <= r->a->rows;
    program_spec spec =
        spec_of(r,
                is_chain ? "scalar strip pivot solve solve_cpu links_cpu solve_cpu_chain"
                         : "scalar strip pivot solve solve_cpu",
                p.rows);
    define(&spec, "MOST_ROWS", block_rows);
    define_lanes(&spec, job->facts, precision);
    if (is_chain)
        return (substitution){job_special_kernel(job, &spec, "solve_link"),
                              launch_links,
                              1,
                              link,
                              cols * ceil_div(strips, ceil_div(strips, width)),
                              .block_rows = r->a->rows};
    kernel *pack = job_special_kernel(job, &spec, "pack_triangle");
    kernel *solve = pack ? job_special_kernel(job, &spec, "solve_strip") : NULL;
    return (substitution){solve, launch_strips, 1, p.rows, cols, block_rows, pack};
}

static substitution one_item(const request *r) {
    return r->b->cols == 1 ? cpu_vector(r) : cpu_strips(r);
}

static int64_t items_of(trsm_gpu_parameters t) {
    return (int64_t)(t.rows / t.tall) * (t.cols / t.wide);
}

static bool fits(const device_facts *facts, trsm_gpu_parameters t, clave_precision precision) {
    int64_t padding = 16 * (3 * (int64_t)t.step + 4);
    int64_t bytes = (t.step * (t.rows + 2 * t.cols) + t.rows) * scalar_bytes(precision) + padding;
    return items_of(t) <= facts->max_group && bytes <= local_room(facts);
}

static trsm_gpu_parameters tile_for(const job *job, const clave_view *b) {
    tunable_id id = job->facts->path == PATH_NVIDIA ? TUNABLE_TRSM_NVIDIA : TUNABLE_TRSM_PORTABLE;
    trsm_gpu_parameters t = tuned_values(&job->device->tuning, id, b->precision).trsm_gpu;
    if (b->cols == 1 || !fits(job->facts, t, b->precision))
        t = tunables[id].untuned[precision_index(b->precision)].trsm_gpu;
    if (b->cols == 1)
        t.cols = t.tall = t.wide = 1;
    /* Few right-hand sides would leave most of a GPU idle: narrower groups are done sooner. */
    while (!job->facts->is_cpu && t.cols > LEAST_TILE_COLS &&
           2 * b->cols <= t.cols * max64(job->facts->compute_units / b->batch, 1)) {
        t.cols /= 2;
        *(t.tall >= t.wide ? &t.tall : &t.wide) /= 2;
    }
    /* With very many, small blocks leave more of the work to the tensor cores. */
    bool crowded = job->facts->path == PATH_NVIDIA && b->cols > 1 &&
                   ceil_div(b->cols, t.cols) * b->batch >=
                       (int64_t)CROWDED_GROUPS_PER_UNIT * job->facts->compute_units;
    int64_t useful = job->facts->is_cpu ? t.rows : crowded ? min64(b->rows, CROWDED_ROWS) : b->rows;
    while (t.rows > LEAST_TILE_ROWS && !fits(job->facts, t, b->precision))
        t.rows /= 2;
    /* Where groups are few, a smaller tile keeps its work-items, and is done sooner. */
    for (; t.rows > LEAST_TILE_ROWS && t.rows >= 2 * useful; t.rows /= 2)
        if (!crowded && t.tall * t.wide > 1 && items_of(t) <= (int64_t)t.rows / 2 * t.step)
            *(t.tall >= t.wide ? &t.tall : &t.wide) /= 2;
    return t;
}

/* A larger triangle is the GEMM engine's. Each work-item has two bands of four rows. */
static substitution blocks(const request *r) {
    const device_facts *facts = r->job->facts;
    int64_t rows = INT64_C(1) << ceil_log2(max64(r->a->rows, LEAST_TILE_ROWS));
    for (int64_t cols = PRODUCT_COLS; rows <= PRODUCT_ROWS && 2 * cols >= PRODUCT_COLS; cols /= 2) {
        int64_t items = rows * cols / PRODUCT_SUMS;
        int64_t bytes = rows * ((rows + cols + 1) * scalar_bytes(r->b->precision) + 16);
        if (bytes > local_room(facts) || items > facts->max_group)
            continue;
        program_spec spec = spec_of(r, "scalar solve multiply_block", rows);
        define(&spec, "COLS", cols);
        define(&spec, "ITEMS", items);
        kernel *multiply = job_kernel(r->job, &spec, "multiply_block");
        if (!group_shrinks(multiply, &items))
            return (substitution){multiply, launch_tiles, items, rows, cols, .block_rows = rows};
    }
    return (substitution){0};
}

static substitution tiles(const request *r) {
    for (trsm_gpu_parameters t = tile_for(r->job, r->b); t.rows >= LEAST_TILE_ROWS; t.rows /= 2) {
        program_spec spec = spec_of(r, "scalar pivot solve solve_tile", t.rows);
        define(&spec, "COLS", t.cols);
        define(&spec, "STEP", t.step);
        define(&spec, "TALL", t.tall);
        define(&spec, "WIDE", t.wide);
        kernel *solve = job_kernel(r->job, &spec, "solve_tile");
        if (!group_shrinks(solve, &(int64_t){items_of(t)}))
            return (substitution){solve,  launch_tiles, items_of(t),
                                  t.rows, t.cols,       .block_rows = t.rows};
    }
    return (substitution){0};
}

/* Only NVIDIA's cards are known to let a running group go on while others wait for it. Each chain
 * reads all of A, so several of them take only as many rows as run side by side. */
static substitution chains(const request *r) {
    const device_facts *facts = r->job->facts;
    const clave_view *a = r->a, *b = r->b;
    int64_t cols = b->cols == 1 ? 1 : CHAIN_COLS, count = ceil_div(b->cols, cols) * b->batch;
    int64_t links = (int64_t)facts->compute_units * CHAIN_GROUPS_PER_UNIT / count;
    bool suits = links >= LEAST_LINKS || (cols == 1 && a->rows > CHAIN_ROWS);
    if (facts->path != PATH_NVIDIA || r->multiplies || !suits)
        return (substitution){0};
    int64_t bytes = scalar_bytes(a->precision) * CHAIN_ROWS * CHAIN_ROWS * 3 / 2;
    int64_t rows = bytes <= facts->static_local_bytes ? CHAIN_ROWS : CHAIN_ROWS / 2;
    program_spec spec = spec_of(r, "scalar pivot solve solve_chain", rows);
    define(&spec, "COLS", cols);
    kernel *solve = job_special_kernel(r->job, &spec, "solve_chain");
    int64_t items = rows * CHAIN_COLS;
    return (substitution){group_shrinks(solve, &items) ? NULL : solve,
                          launch_chains,
                          items,
                          rows,
                          cols,
                          .block_rows = b->cols <= cols ? a->rows : rows << floor_log2(links)};
}

static substitution direct(const request *r) {
    int64_t sides = r->b->cols * r->b->batch, items = min64(DIRECT_ITEMS, r->job->facts->max_group);
    if (r->a->rows > (r->b->cols == 1 ? 2 * DIRECT_ROWS : DIRECT_ROWS) || sides < DIRECT_SIDES ||
        sides > UINT32_MAX)
        return (substitution){0};
    int64_t rows = INT64_C(1) << ceil_log2(max64(r->a->rows, 4));
    program_spec spec = spec_of(r, "scalar pivot solve solve_direct", rows);
    define(&spec, "ITEMS", items);
    kernel *solve = job_kernel(r->job, &spec, "solve_direct");
    return (substitution){group_shrinks(solve, &items) ? NULL : solve,
                          launch_direct,
                          items,
                          rows,
                          1,
                          .block_rows = rows};
}

substitution substitution_for(job *job, const clave_view *a, const clave_view *b, bool multiplies) {
    const request r = {job, a, b, multiplies};
    bool on_cpu = job->facts->path == PATH_CPU;
    substitution method = on_cpu ? one_item(&r) : direct(&r);
    if (!method.solve)
        method = chains(&r);
    if (!method.solve)
        method = multiplies ? blocks(&r) : tiles(&r);
    if (method.solve || multiplies)
        return method;
    method = one_item(&r);
    if (!method.solve)
        job_check(job, CLAVE_BUILD_FAILED); /* the compiler's message stands */
    return method;
}
