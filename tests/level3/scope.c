#include "level3/scope.h"

#include "blas/gemm/kernels.h"
#include "runtime/device.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

static const char *chosen;
static const char *scale_name;

void read_scope(int argc, char **argv) {
    if (argc > 1)
        chosen = argv[1];
    if (argc > 2)
        scale_name = argv[2];
    if (argc > 3)
        cmocka_set_test_filter(argv[3]);
}

bool is_chosen(clave_precision precision) {
    return !chosen || strchr(chosen, (int)precision);
}

int open_scope(void **state) {
    const char *bytes = getenv("TEST_VECTOR_BYTES");
    device_state *library = NULL;
    if (open_device(state) || device_acquire_for_queue(device.queue, &library) != CLAVE_OK)
        return -1;
    if (bytes)
        library->facts.vector_bytes = (int)strtol(bytes, NULL, 10);
    if (getenv("TEST_AS_NVIDIA"))
        library->facts.path = PATH_NVIDIA;
    /* Only with an odd number of columns do a kernel's blocks meet a diagonal in every way. */
    if (bytes && library->facts.vector_bytes == 16)
        library->tuning.of[TUNABLE_GEMM_CPU][precision_index(CLAVE_COMPLEX_DOUBLE)].gemm_cpu =
            (gemm_cpu_parameters){.cols = 5, .rows = 64, .depth = 192, .width = 1024};
    device_release(library);
    return 0;
}

static void forget_choices(device_state *library) {
    free(library->choices);
    library->choices = NULL;
}

int pose_units(int units) {
    device_state *library = NULL;
    assert_ok(device_acquire_for_queue(device.queue, &library));
    int before = library->facts.compute_units;
    library->facts.compute_units = units;
    forget_choices(library);
    device_release(library);
    return before;
}

int64_t pose_memory(int64_t bytes) {
    device_state *library = NULL;
    assert_ok(device_acquire_for_queue(device.queue, &library));
    int64_t before = library->facts.memory_bytes;
    library->facts.memory_bytes = bytes;
    device_release(library);
    return before;
}

bool with_each_tile(uint64_t *seed, clave_precision precision,
                    bool (*trial)(uint64_t *seed, clave_precision precision)) {
    device_state *library = NULL;
    assert_ok(device_acquire_for_queue(device.queue, &library));
    tile_list *list = &library->tuning.profile.tiles[profile_index(precision)];
    const tile_list all = *list;
    int right = 0, tried = 0;
    for (const gemm_tile *tile = all.at; tile < all.at + all.count; tile++) {
        if (gemm_tiled_kernels[tile->kernel].instructions & ~library->facts.instructions ||
            is_split(tile->kernel) || (tried && tile->kernel != list->at[0].kernel))
            continue;
        *list = (tile_list){.at = {*tile}, .count = 1};
        library->tuning.only = &tile_kernels[tile->kernel];
        forget_choices(library);
        tried++;
        if (trial(seed, precision))
            right++;
        else
            print_error("with the tile %dx%dx%d\n", tile->m, tile->n, tile->k);
    }
    *list = all;
    library->tuning.only = NULL;
    forget_choices(library);
    device_release(library);
    return tried > 0 && right == tried;
}

test_scale scale(void) {
    if (scale_name)
        return !strcmp(scale_name, "small") ? SMALL : !strcmp(scale_name, "large") ? LARGE : USUAL;
    cl_device_type type = 0;
    clGetDeviceInfo(device.id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    return type & CL_DEVICE_TYPE_GPU ? LARGE : USUAL;
}

void run_trials(void **state) {
    const trials *test = *state;
    int count = scale() == SMALL ? (test->count + 9) / 10 : test->count;
    int wrong = 0;
    for (const char *letter = chosen ? chosen : "hsdcz"; *letter; letter++)
        for (int i = 0; i < count && wrong < 8; i++) {
            uint64_t seed = (uint64_t)*letter << 32 | (uint64_t)i;
            wrong += !test->trial(&seed, (clave_precision)*letter);
        }
    assert_int_equal(wrong, 0);
}

int64_t awkward_size(uint64_t *seed, int64_t most) {
    int64_t size = random_between(seed, 1, one_in(seed, 5) ? 8 : most);
    int64_t tile = 16 << random_between(seed, 0, 3);
    if (size < tile || one_in(seed, 3))
        return size;
    return size / tile * tile + (one_in(seed, 2) ? 0 : random_between(seed, -1, 1));
}
