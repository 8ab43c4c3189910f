/* Convolution as a matrix product: im2col, its adjoint, and im2col followed by the GEMM engine. */
#include "blas/check.h"
#include "blas/gemm.h"
#include "blas/scalar.h"
#include "blas/stream.h"
#include "blas/trace.h"
#include "blas/view.h"

#include <inttypes.h>
#include <math.h>

enum {
    MAX_EXTENT = 1 << 29 /* so that a padded image's coordinates fit an int */,
    GROUP = 64,
    ROUND_ROWS = 256 /* a multiple of every tile's side */
};

typedef struct {
    cl_int2 image, window, pad, stride, dilation, positions;
    cl_int flip, unused;
} window_geometry;

static int64_t positions(int64_t size, int64_t pad, int64_t taps, int64_t dilation,
                         int64_t stride) {
    return max64(size + 2 * pad - (dilation * (taps - 1) + 1), 0) / stride + 1;
}

clave_status clave_convolution_size(const clave_convolution *geometry, int64_t *height,
                                    int64_t *width) {
    const clave_convolution *g = geometry;
    if (!g || !height || !width)
        return fail(CLAVE_BAD_VALUE, "geometry", "the geometry, or a place for its size, is NULL");
    clave_status status = CHECK_RESERVED("geometry", *g);
    if (status != CLAVE_OK)
        return status;
    const struct {
        const char *name;
        int64_t value, least;
    } fields[] = {{"channels", g->channels, 0},    {"height", g->height, 0},
                  {"width", g->width, 0},          {"kernel_h", g->kernel_h, 0},
                  {"kernel_w", g->kernel_w, 0},    {"pad_h", g->pad_h, 0},
                  {"pad_w", g->pad_w, 0},          {"stride_h", g->stride_h, 1},
                  {"stride_w", g->stride_w, 1},    {"dilation_h", g->dilation_h, 1},
                  {"dilation_w", g->dilation_w, 1}};
    for (size_t i = 0; i < COUNT(fields); i++)
        if (fields[i].value < fields[i].least || fields[i].value > MAX_EXTENT / 2)
            return fail(CLAVE_BAD_SIZE, fields[i].name,
                        "%s is %" PRId64 ", but must be from %" PRId64 " to %d", fields[i].name,
                        fields[i].value, fields[i].least, MAX_EXTENT / 2);
    if (g->kernel_h * g->dilation_h > MAX_EXTENT || g->kernel_w * g->dilation_w > MAX_EXTENT ||
        g->kernel_h * g->kernel_w > MAX_EXTENT)
        return fail(CLAVE_BAD_SIZE, "geometry", "the window spans more than %d elements",
                    MAX_EXTENT);
    *height = positions(g->height, g->pad_h, g->kernel_h, g->dilation_h, g->stride_h);
    *width = positions(g->width, g->pad_w, g->kernel_w, g->dilation_w, g->stride_w);
    return CLAVE_OK;
}

static cl_int2 pair(int64_t across, int64_t down) {
    return (cl_int2){{(cl_int)across, (cl_int)down}};
}

typedef struct {
    window_geometry geometry;
    view_shape columns;
    cl_long first; /* the position whose window is in the first row of the columns */
} windows;

static bool begin_windows(job *job, const clave_call *call, const clave_convolution *g,
                          const clave_view *image, unsigned image_rules, windows *w) {
    int64_t height = 0, width = 0;
    if (!job_begin(job, call) || !job_check(job, clave_convolution_size(g, &height, &width)))
        return false;
    *w = (windows){
        {pair(g->width, g->height), pair(g->kernel_w, g->kernel_h), pair(g->pad_w, g->pad_h),
         pair(g->stride_w, g->stride_h), pair(g->dilation_w, g->dilation_h), pair(width, height),
         g->flip, 0},
        {image->precision, height * width, g->channels * g->kernel_h * g->kernel_w, image->batch},
        0};
    view_shape shape = {image->precision, g->height * g->width, g->channels, image->batch};
    return check_operand(job, "image", image, shape, image_rules);
}

/* Either kernel: a work-item for each of `points` in each channel of each image. */
static void launch(job *job, const char *name, int64_t points, const windows *w,
                   const clave_view *image, const clave_view *columns) {
    if (view_is_empty(columns) || points == 0)
        return;
    const cl_int *window = w->geometry.window.s;
    job_check(job, check_turns(job->facts, "geometry", (int64_t)(window[0] + 2) * window[1]));
    program_spec spec = {.files = "scalar view convolve", .precision = image->precision};
    cl_mem image_buffer = view_is_empty(image) ? NULL : image->buffer;
    kernel_view image_view = to_kernel_view(image);
    kernel_view columns_view = to_kernel_view(columns);
    kernel *kernel = job_kernel(job, &spec, name);
    int64_t group = GROUP;
    group_shrinks(kernel, &group);
    LAUNCH(job, kernel, line_of(ceil_div(points * image->cols * image->batch, group), group),
           ARG(w->geometry), ARG(w->first), ARG(image->batch), ARG(image_buffer), ARG(image_view),
           ARG(columns->buffer), ARG(columns_view));
}

clave_status clave_im2col(const clave_call *call, const clave_convolution *geometry,
                          clave_view image, clave_view columns) {
    job job;
    windows w;
    if (begin_windows(&job, call, geometry, &image, INPUT, &w) &&
        check_operand(&job, "columns", &columns, w.columns, OUTPUT))
        launch(&job, "im2col", columns.rows, &w, &image, &columns);
    return END_TRACED(&job, CLAVE_IM2COL, .views = {&image, &columns}, .geometry = geometry);
}

clave_status clave_col2im(const clave_call *call, const clave_convolution *geometry,
                          clave_view columns, clave_view image) {
    job job;
    windows w;
    if (begin_windows(&job, call, geometry, &image, OUTPUT, &w) &&
        check_operand(&job, "columns", &columns, w.columns, INPUT))
        launch(&job, "col2im", image.rows, &w, &image, &columns);
    return END_TRACED(&job, CLAVE_COL2IM, .views = {&columns, &image}, .geometry = geometry);
}

/* The windows that go through the workspace together: of whole images, or a run of one image's. */
static view_shape piece_for(const job *job, view_shape all, double operand_elements) {
    double bytes = (double)clave_element_bytes(all.precision);
    double room =
        fmin(workspace_allowed(operand_elements * bytes), (double)job->facts->max_buffer_bytes);
    int64_t rows = max64((int64_t)(room / bytes) / max64(all.cols, 1), 1);
    int64_t images = rows / all.rows;
    if (images > 0)
        return (view_shape){all.precision, all.rows, all.cols, min64(images, all.batch)};
    int64_t step = rows >= ROUND_ROWS ? ROUND_ROWS : 1;
    int64_t pieces = ceil_div(all.rows, rows / step * step);
    return single_matrix(all.precision, round_up(ceil_div(all.rows, pieces), step), all.cols);
}

static double elements_of(const clave_view *matrix) {
    return (double)matrix->rows * (double)matrix->cols;
}

static void convolve(job *job, windows w, clave_view image, clave_view kernels, clave_view result) {
    view_shape all = {result.precision, result.rows, w.columns.cols, result.batch};
    view_shape piece =
        piece_for(job, all, elements_of(&image) + elements_of(&kernels) + elements_of(&result));
    int64_t elements = piece.rows * piece.cols;
    cl_mem buffer =
        job_workspace(job, (size_t)(elements * piece.batch) * clave_element_bytes(all.precision));
    for (int64_t first = 0; first < all.batch; first += piece.batch)
        for (w.first = 0; w.first < all.rows && job->status == CLAVE_OK; w.first += piece.rows) {
            int64_t count = min64(piece.batch, all.batch - first);
            int64_t rows = min64(piece.rows, all.rows - w.first);
            clave_view images = view_members(image, first, count);
            clave_view columns = clave_matrix(all.precision, buffer, 0, CLAVE_COLUMN_MAJOR, rows,
                                              all.cols, piece.rows);
            columns = clave_batched(columns, count, elements);
            launch(job, "im2col", rows, &w, &images, &columns);
            clave_view out = view_block(result, w.first, 0, rows, result.cols);
            gemm_run(job, &(gemm_problem){SCALAR(1), SCALAR(0), columns,
                                          clave_batched(kernels, count, 0),
                                          view_members(out, first, count), NULL});
        }
}

clave_status clave_convgemm(const clave_call *call, const clave_convolution *geometry,
                            clave_view image, clave_view kernels, clave_view result) {
    clave_precision p = image.precision;
    job job;
    windows w;
    if (begin_windows(&job, call, geometry, &image, INPUT, &w) &&
        check_operand(&job, "kernels", &kernels, single_matrix(p, w.columns.cols, kernels.cols),
                      INPUT) &&
        check_operand(&job, "result", &result,
                      (view_shape){p, w.columns.rows, kernels.cols, image.batch}, OUTPUT) &&
        !view_is_empty(&result))
        convolve(&job, w, image, kernels, result);
    return END_TRACED(&job, CLAVE_CONVGEMM, .views = {&image, &kernels, &result},
                      .geometry = geometry);
}
