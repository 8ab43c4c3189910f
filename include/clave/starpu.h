/* Matrices in host memory, cut into tiles, and worked on by all of a process's devices; and by all
 * ranks, where the program has started MPI. Link with -lclave_starpu -lclave.
 *
 * One thread of every rank makes the same calls in the same order, and all get the same status and
 * clave_last_error. A call returns once its results are in host memory. */
#ifndef CLAVE_STARPU_H
#define CLAVE_STARPU_H

#include "blas.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Starting and stopping ------------------------------------------------------------------------ */

typedef struct {
    const char *device;   /* as for clave_find_device; a machine's ranks share out all that fit */
    int64_t device_bytes; /* that this rank may use on each; 0 for most of its share */
    int64_t reserved[4];
} clave_starpu_options;

/* Starts StarPU, which must not be running. MPI, if it is, needs MPI_THREAD_MULTIPLE. `options` may
 * be NULL. Stop before MPI_Finalize. */
CLAVE_API clave_status clave_starpu_start(const clave_starpu_options *options);
CLAVE_API void clave_starpu_stop(void);

/* This rank's devices: counts them all, and stores as many as there is room for. */
CLAVE_API size_t clave_starpu_devices(cl_device_id *devices, size_t room);

/* Matrices ------------------------------------------------------------------------------------- */

/* Tile (i, j) lies on rank (i mod grid_rows) * grid_cols + j mod grid_cols. That is ScaLAPACK's
 * layout on a row-major grid, with MB = NB = tile and RSRC = CSRC = 0. */
typedef struct {
    clave_precision precision;
    int64_t rows, cols;
    int64_t tile;             /* the same for all operands of a call */
    int grid_rows, grid_cols; /* both 0 for the squarest grid; ranks beyond it hold nothing */
    /* This rank's part, by columns, as LAPACK or ScaLAPACK holds it. With ld 0, Clave allocates the
     * tiles, and pins them for quick transfers. */
    void *data;
    int64_t ld;
    int64_t reserved[4];
} clave_starpu_layout;

/* A tile for problems of about that size on so many ranks, 0 meaning all. It is the same on every
 * rank, which need not all ask; and 0 before the start, or for a precision other than s, d, c, z.
 */
CLAVE_API int64_t clave_starpu_tile_size(clave_precision precision, int64_t size, int ranks);

/* The same for matrices that meet only in clave_starpu_gemm. It has no triangle to share out, so
 * its tiles can be larger, and faster. */
CLAVE_API int64_t clave_starpu_gemm_tile_size(clave_precision precision, int64_t size, int ranks);

/* Stored tiles and a way to read them, with the meanings of a clave_view. Copy it freely. */
typedef struct {
    struct clave_starpu_store *store;
    bool transposed, conjugate, unit_diagonal;
    clave_structure structure;
    clave_uplo uplo; /* after the transposition */
    int64_t reserved[2];
} clave_starpu_matrix;

/* New tiles hold no particular values. Destroying is each rank's own affair, even after the stop.
 */
CLAVE_API clave_status clave_starpu_create(const clave_starpu_layout *layout,
                                           clave_starpu_matrix *matrix);
CLAVE_API void clave_starpu_destroy(clave_starpu_matrix matrix);

CLAVE_API clave_starpu_matrix clave_starpu_transposed(clave_starpu_matrix matrix);
CLAVE_API clave_starpu_matrix clave_starpu_conjugated(clave_starpu_matrix matrix);
CLAVE_API clave_starpu_matrix clave_starpu_structured(clave_starpu_matrix matrix,
                                                      clave_structure structure, clave_uplo uplo);

/* Element (first_row + i, first_col + j) of the matrix as it was created is data[i + j * ld]. */
typedef struct {
    void *data;
    int64_t ld, rows, cols;
    int64_t first_row, first_col;
} clave_starpu_tile;

/* This rank's tiles, counted from 0; false past the last. Between calls they are the program's. */
CLAVE_API bool clave_starpu_tile_at(clave_starpu_matrix matrix, int64_t index,
                                    clave_starpu_tile *tile);

/* Routines, with the meanings of their namesakes in blas.h and lapack.h -------------------------
 */

/* What one call took on this rank. */
typedef struct {
    int64_t tasks;
    int64_t bytes_uploaded, bytes_downloaded; /* to and from its devices */
    int64_t bytes_sent, bytes_received;       /* to and from other ranks */
    int64_t device_bytes;                     /* kept for tiles, on the fullest device */
    int64_t host_bytes; /* its part of the operands, and the room for other ranks' tiles */
    bool pinned;        /* all of that memory came from the driver */
    int64_t reserved[4];
} clave_starpu_usage;

/* May be NULL. */
typedef struct {
    clave_math math;
    void (*progress)(double share, void *context); /* optional: of this rank's work, up to 1 */
    void *context;
    clave_starpu_usage *usage; /* optional */
    int64_t reserved[4];
} clave_starpu_call;

/* All three matrices are general. No routine's output may be one of its inputs, or conjugated. */
CLAVE_API clave_status clave_starpu_gemm(const clave_starpu_call *call, clave_scalar alpha,
                                         clave_starpu_matrix a, clave_starpu_matrix b,
                                         clave_scalar beta, clave_starpu_matrix c);
CLAVE_API clave_status clave_starpu_syrk(const clave_starpu_call *call, clave_scalar alpha,
                                         clave_starpu_matrix a, clave_scalar beta,
                                         clave_starpu_matrix c);
CLAVE_API clave_status clave_starpu_trsm(const clave_starpu_call *call, clave_scalar alpha,
                                         clave_starpu_matrix a, clave_starpu_matrix b);

/* `info` receives 0, or the position from 1 of the first pivot that is not positive. The status is
 * CLAVE_OK either way; in the second case posv leaves B as it was. */
CLAVE_API clave_status clave_starpu_potrf(const clave_starpu_call *call, clave_starpu_matrix a,
                                          int64_t *info);
CLAVE_API clave_status clave_starpu_potrs(const clave_starpu_call *call, clave_starpu_matrix a,
                                          clave_starpu_matrix b);
CLAVE_API clave_status clave_starpu_posv(const clave_starpu_call *call, clave_starpu_matrix a,
                                         clave_starpu_matrix b, int64_t *info);

#ifdef __cplusplus
}
#endif
#endif
