/* unload LIBRARY: a plug-in that uses Clave is loaded and unloaded, and must leave nothing behind.
 * Its relative paths mean the folder in which it was loaded. */
#include "safety/folder.h"
#include "support/device.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOADED(library, function) ((__typeof__(function) *)dlsym(library, #function))

static const char *library_path;
static cl_context context;
static clave_call call;

static cl_uint references_to_context(void) {
    cl_uint count = 0;
    clGetContextInfo(context, CL_CONTEXT_REFERENCE_COUNT, sizeof count, &count, NULL);
    return count;
}

static void scale(void *library, cl_mem buffer) {
    clave_view x = {buffer,    CLAVE_SINGLE,    .rows = buffer != NULL,
                    .cols = 1, .row_stride = 1, .batch = 1};
    assert_int_equal(LOADED(library, clave_scal)(&call, (clave_scalar){2, 0}, x), CLAVE_OK);
}

static void unloading_releases_the_context(void **state) {
    (void)state;
    cl_uint before = references_to_context();
    for (int round = 0; round < 2; round++) {
        void *library = dlopen(library_path, RTLD_NOW);
        assert_non_null(library);
        scale(library, NULL);
        assert_true(references_to_context() > before);
        dlclose(library);
        assert_int_equal(references_to_context(), before);
    }
}

static void relative_paths_stay_where_they_were(void **state) {
    (void)state;
    assert_int_equal(setenv("CLAVE_CACHE", "cache", 1) | setenv("CLAVE_DUMP", ".", 1), 0);
    void *library = dlopen(library_path, RTLD_NOW);
    assert_int_equal(mkdir("elsewhere", 0700), 0);
    assert_int_equal(chdir("elsewhere"), 0);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(float), &(float){1}, NULL);
    scale(library, buffer);
    clFinish(call.queue);
    clReleaseMemObject(buffer);
    dlclose(library);
    assert_int_equal(count_files("*"), 0);
    assert_int_equal(count_files("../*.cl") + count_files("../cache/*.clave"), 2);
}

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    library_path = argv[1];
    cl_platform_id platform = NULL;
    cl_device_id id = NULL;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &id, NULL);
    context = clCreateContext(NULL, 1, &id, NULL, NULL, NULL);
    call.queue = clCreateCommandQueue(context, id, 0, NULL);
    const struct CMUnitTest tests[] = {cmocka_unit_test(unloading_releases_the_context),
                                       IN_CACHE_FOLDER(relative_paths_stay_where_they_were)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
