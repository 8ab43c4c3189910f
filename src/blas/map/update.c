/* Turns an update so that A runs down its columns, and cuts it into tiles. */
#include "blas/map/update.h"

#include "blas/scalar.h"
#include "blas/stream.h"
#include "blas/view.h"

enum { CPU_TILE_ELEMENTS = 32768, CPU_TILE_ROWS = 4096, GPU_ITEMS_DOWN = 64, GPU_TILE_COLS = 4 };
enum { FOLDING_ROWS = 72 }; /* by so many, two strips that are folded can exceed a whole column */

/* As in update.cl. A plain matrix has adjacent rows, enough of them for the tallest tile. */
enum { MIRRORED = 1, PLAIN = 2 };

typedef struct {
    cl_int rows, cols, down_log2, members;
    cl_long folds, down, across, batch;
} update_tiling;

static update_tiling choose_tiling(const stream_kernel *found, const clave_view *a) {
    update_tiling tile = {.members = 1, .batch = a->batch};
    if (found->group == 1) {
        tile.rows = (cl_int)min64(a->rows, CPU_TILE_ROWS);
        tile.cols = (cl_int)min64(a->cols, CPU_TILE_ELEMENTS / tile.rows);
        tile.members = CPU_TILE_ELEMENTS / tile.rows / tile.cols;
    } else {
        int64_t tall = scalar_bytes(a->precision) > 8 ? 2 : 4;
        int64_t most = min64(GPU_ITEMS_DOWN, found->group);
        tile.down_log2 = ceil_log2(min64(ceil_div(a->rows, tall), most));
        tile.rows = (cl_int)tall << tile.down_log2;
        tile.cols = GPU_TILE_COLS;
    }
    tile.folds =
        found->group > 1 && a->structure != CLAVE_GENERAL && a->rows > INT64_C(4) * tile.rows;
    tile.down = ceil_div(a->rows + (tile.folds ? FOLDING_ROWS + tile.rows : 0), tile.rows);
    tile.across = ceil_div(a->cols, tile.cols);
    return tile;
}

void update_run(job *job, clave_scalar alpha, clave_view x, clave_view y, clave_view a,
                bool mirrored) {
    if (view_is_empty(&a) || scalar_is(a.precision, alpha, 0))
        return;
    y.conjugate ^= a.structure == CLAVE_HERMITIAN;
    if (view_by_rows(&a)) {
        clave_view first = x;
        x = y;
        y = first;
        a = clave_transposed(a);
    }
    cl_int operation = mirrored ? MIRRORED : 0;
    bool is_plain = a.row_stride == 1 && a.rows >= INT64_C(4) * GPU_ITEMS_DOWN &&
                    scalar_bytes(a.precision) == sizeof(cl_float); /* wider ones lose by it */
    const char *files = "scalar view stream update";
    stream_kernel found = find_stream_kernel(
        job,
        &(stream_program){"update", files, files, .operation = operation | (is_plain ? PLAIN : 0)},
        a.precision);
    if (!found.kernel)
        return;
    update_tiling tile = choose_tiling(&found, &a);
    kernel_scalar factor = to_kernel_scalar(a.precision, alpha);
    kernel_view x_view = to_kernel_view(&x), y_view = to_kernel_view(&y),
                a_view = to_kernel_view(&a);
    int64_t tiles =
        tile.down * ceil_div(tile.across, 1 + tile.folds) * ceil_div(a.batch, tile.members);
    LAUNCH(job, found.kernel, line_of(ceil_div(tiles, found.group >> tile.down_log2), found.group),
           ARG(operation), ARG(tile), SCALAR_ARG(factor), ARG(x.buffer), ARG(x_view), ARG(y.buffer),
           ARG(y_view), ARG(a.buffer), ARG(a_view));
}
