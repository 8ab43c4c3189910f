/* Views that the library makes for itself. */
#ifndef CLAVE_BLAS_VIEW_H
#define CLAVE_BLAS_VIEW_H

#include <clave/blas.h>

/* The block of a dense view that starts at (row, col), as a general matrix. */
clave_view view_block(clave_view view, int64_t row, int64_t col, int64_t rows, int64_t cols);

/* `count` members of a batch, from `first` on. */
static inline clave_view view_members(clave_view view, int64_t first, int64_t count) {
    view.offset += first * view.batch_stride;
    view.batch = count;
    return view;
}

/* The diagonals that are stored below and above the main one, in any storage. */
typedef struct {
    int64_t below, above;
} view_band;

view_band view_stored_band(const clave_view *view);

/* The elements from the first to the last of a dense view, gaps included. */
int64_t view_span(const clave_view *view);

/* Whether a copy of a dense view would outgrow it, because its elements coincide. A matrix that the
 * whole batch shares is copied once. */
bool view_repeats(const clave_view *view);

/* Whether neighbours in a row lie closer than neighbours in a column. */
bool view_by_rows(const clave_view *view);

static inline bool view_is_empty(const clave_view *view) {
    return view->rows == 0 || view->cols == 0 || view->batch == 0;
}

#endif
