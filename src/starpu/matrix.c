#include "starpu/matrix.h"

#include "base/hash.h"
#include "base/precision.h"
#include "starpu/faults.h"
#include "starpu/sizes.h"
#include "starpu/world.h"

#include <inttypes.h>
#include <stdlib.h>

/* Every rank keeps a few words for each tile during a call, and MPI counts a tile's bytes in an
 * int. A region stays well under any device's largest buffer, unless one tile is larger. */
enum { MAX_TILE_COUNT = 1 << 22, REGION_BYTES = 64 << 20 };

static double bytes_allocated; /* by this rank, for all of its matrices */

static int64_t share_of(int64_t count, int place, int places) {
    return (count + places - 1 - place) / places;
}

/* ScaLAPACK's NUMROC. */
static int64_t local_length(int64_t length, int64_t tile, int place, int places) {
    int64_t whole = length / tile;
    return share_of(whole, place, places) * tile + (whole % places == place ? length % tile : 0);
}

clave_starpu_tile locate(tile_name t) {
    const tile_store *store = t.store;
    const clave_starpu_layout *layout = &store->layout;
    clave_starpu_tile tile = {.first_row = t.i * layout->tile, .first_col = t.j * layout->tile};
    tile.ld = tile.rows = min64(layout->tile, layout->rows - tile.first_row);
    tile.cols = min64(layout->tile, layout->cols - tile.first_col);
    if (owner_of(t) != store->rank)
        return tile;
    if (layout->ld) {
        int64_t first = t.i / layout->grid_rows + t.j / layout->grid_cols * layout->ld;
        tile.data = (char *)layout->data + first * layout->tile * type_bytes(layout->precision);
        tile.ld = layout->ld;
    } else
        tile.data = (char *)store->regions[local_index(t) / store->tiles_a_region].data +
                    local_index(t) % store->tiles_a_region * store->tile_bytes;
    return tile;
}

bool store_is_pinned(const tile_store *store) {
    for (int64_t i = 0; i < store->region_count; i++)
        if (!store->regions[i].buffer)
            return false;
    return !store->layout.ld;
}

uint64_t digest_facts(uint64_t digest, const int64_t *facts, size_t count) {
    for (size_t i = 0; i < count; i++)
        digest = (digest ^ (uint64_t)facts[i]) * UINT64_C(0x100000001b3);
    return digest;
}

uint64_t digest_layout(uint64_t digest, const clave_starpu_layout *l) {
    const int64_t facts[] = {l->precision, l->rows, l->cols, l->tile, l->grid_rows, l->grid_cols};
    return digest_facts(digest, facts, COUNT(facts));
}

static bool settle_grid(clave_starpu_layout *l) {
    if (l->grid_rows == 0 && l->grid_cols == 0) {
        l->grid_rows = 1;
        for (int side = 2; side * side <= world.count; side++)
            l->grid_rows = world.count % side ? l->grid_rows : side;
        l->grid_cols = world.count / l->grid_rows;
    }
    return (l->grid_rows > 0 && l->grid_cols > 0 && l->grid_rows <= world.count / l->grid_cols) ||
           fault(CLAVE_BAD_VALUE, "a grid of %d by %d does not fit %d rank%s", l->grid_rows,
                 l->grid_cols, world.count, world.count > 1 ? "s" : "");
}

static bool check_sizes(const clave_starpu_layout *l) {
    if (!is_tiled_precision(l->precision))
        return fault(CLAVE_BAD_VALUE, "the precision must be s, d, c or z");
    if (min64(l->rows, l->cols) < 0 || max64(l->rows, l->cols) > INT32_MAX)
        return fault(CLAVE_BAD_SIZE, "a matrix cannot be %" PRId64 " by %" PRId64, l->rows,
                     l->cols);
    if (l->tile < 1 || l->tile > INT32_MAX)
        return fault(CLAVE_BAD_SIZE, "the tile is %" PRId64 "; clave_starpu_tile_size gives one",
                     l->tile);
    if (min64(l->rows, l->tile) * min64(l->cols, l->tile) > INT32_MAX / type_bytes(l->precision))
        return fault(CLAVE_BAD_SIZE, "a tile of %" PRId64 " is too large: it must be under 2 GiB",
                     l->tile);
    return ceil_div(l->rows, l->tile) * ceil_div(l->cols, l->tile) <= MAX_TILE_COUNT ||
           fault(CLAVE_BAD_SIZE, "a tile of %" PRId64 " is too small: it makes over %d of them",
                 l->tile, MAX_TILE_COUNT);
}

static bool check_array(const clave_starpu_layout *l, int64_t rows, int64_t cols) {
    if (!l->data && !l->ld)
        return true;
    if (l->ld < max64(rows, 1) || l->ld > INT32_MAX / type_bytes(l->precision))
        return fault(CLAVE_BAD_STRIDE, "ld is %" PRId64 ", for a part of %" PRId64 " rows", l->ld,
                     rows);
    return l->data || rows * cols == 0 || fault(CLAVE_BAD_BUFFER, "data is NULL, but ld is not 0");
}

/* All but the regions themselves. */
static bool describe(const clave_starpu_layout *given, tile_store *store) {
    *store = (tile_store){.layout = *given, .rank = world.rank, .rank_count = world.count};
    clave_starpu_layout *l = &store->layout;
    if (!RESERVED_IS_ZERO("the layout", *l) || !check_sizes(l) || !settle_grid(l))
        return false;
    int row = world.rank / l->grid_cols, col = world.rank % l->grid_cols;
    int64_t rows = row < l->grid_rows ? local_length(l->rows, l->tile, row, l->grid_rows) : 0;
    int64_t cols = local_length(l->cols, l->tile, col, l->grid_cols);
    store->down = ceil_div(l->rows, l->tile);
    store->across = ceil_div(l->cols, l->tile);
    store->local_down = ceil_div(rows, l->tile);
    store->local_across = ceil_div(cols, l->tile);
    int64_t elements = max64(min64(l->rows, l->tile) * min64(l->cols, l->tile), 1);
    store->tile_bytes = round_up(elements * type_bytes(l->precision), TILE_ALIGNMENT);
    int64_t count = store->local_down * store->local_across;
    store->local_bytes = l->ld ? rows * cols * type_bytes(l->precision) : count * store->tile_bytes;
    store->tiles_a_region = max64(REGION_BYTES / store->tile_bytes, 1);
    store->region_count = l->ld ? 0 : ceil_div(count, store->tiles_a_region);
    return check_array(l, rows, cols);
}

static double own_bytes(const tile_store *store) {
    return store->region_count ? (double)store->local_bytes : 0;
}

/* The system would promise more than it has, and kill the process later. */
static bool fits_the_machine(const tile_store *store) {
    double bytes = machine_sum(bytes_allocated + own_bytes(store));
    return bytes <= os_memory_bytes() ||
           fault(CLAVE_NO_MEMORY, "the matrices take %.1f GiB on this machine, which has %.1f",
                 bytes / 0x1p30, os_memory_bytes() / 0x1p30);
}

static tile_store *allocate_store(const tile_store *described) {
    tile_store *store = calloc(1, sizeof *store + (size_t)described->region_count * sizeof(region));
    if (!store) {
        fault(CLAVE_NO_MEMORY, "the host is out of memory");
        return NULL;
    }
    *store = *described;
    bytes_allocated += own_bytes(store);
    int64_t region_bytes = store->tiles_a_region * store->tile_bytes;
    for (int64_t i = 0; i < store->region_count && !has_fault(); i++)
        region_take(&store->regions[i], engine.devices[0].uploads,
                    (size_t)min64(region_bytes, store->local_bytes - i * region_bytes));
    return store;
}

static tile_store *create(const clave_starpu_layout *layout) {
    tile_store described = {0};
    bool is_sound = layout && describe(layout, &described);
    if (!world_agrees(digest_layout(HASH_START, &described.layout)) || !is_sound)
        return NULL;
    tile_store *store = fits_the_machine(&described) ? allocate_store(&described) : NULL;
    if (world_agrees(0))
        return store;
    clave_starpu_destroy((clave_starpu_matrix){.store = store});
    return NULL;
}

clave_status clave_starpu_create(const clave_starpu_layout *layout, clave_starpu_matrix *matrix) {
    if (!layout || !matrix)
        fault(CLAVE_BAD_VALUE, "%s is NULL", layout ? "matrix" : "layout");
    tile_store *store = engine_is_running() ? create(matrix ? layout : NULL) : NULL;
    if (matrix)
        *matrix = (clave_starpu_matrix){.store = store};
    else
        clave_starpu_destroy((clave_starpu_matrix){.store = store});
    return faults_report(__func__);
}

void clave_starpu_destroy(clave_starpu_matrix matrix) {
    tile_store *store = matrix.store;
    if (!store)
        return;
    for (int64_t i = 0; i < store->region_count; i++)
        region_free(&store->regions[i]);
    bytes_allocated -= own_bytes(store);
    free(store);
}

clave_starpu_matrix clave_starpu_transposed(clave_starpu_matrix matrix) {
    matrix.transposed = !matrix.transposed;
    if (matrix.structure != CLAVE_GENERAL && (unsigned)matrix.uplo <= CLAVE_UPPER)
        matrix.uplo = matrix.uplo == CLAVE_LOWER ? CLAVE_UPPER : CLAVE_LOWER;
    return matrix;
}

clave_starpu_matrix clave_starpu_conjugated(clave_starpu_matrix matrix) {
    matrix.conjugate = !matrix.conjugate;
    return matrix;
}

clave_starpu_matrix clave_starpu_structured(clave_starpu_matrix matrix, clave_structure structure,
                                            clave_uplo uplo) {
    matrix.structure = structure;
    matrix.uplo = uplo;
    return matrix;
}

bool clave_starpu_tile_at(clave_starpu_matrix matrix, int64_t index, clave_starpu_tile *tile) {
    const tile_store *store = matrix.store;
    if (!store || !tile || index < 0 || index >= store->local_down * store->local_across)
        return false;
    const clave_starpu_layout *l = &store->layout;
    int64_t i = index % store->local_down * l->grid_rows + store->rank / l->grid_cols;
    int64_t j = index / store->local_down * l->grid_cols + store->rank % l->grid_cols;
    *tile = locate((tile_name){store, i, j});
    return true;
}
