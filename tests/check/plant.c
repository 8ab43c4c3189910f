/* Preloaded, it plants a bug in kernels: PLANT_FOR becomes PLANT_BUG wherever a program has it. */
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *code) {
    const char *right = getenv("PLANT_FOR");
    const char *wrong = getenv("PLANT_BUG");
    if (!right || !wrong)
        abort();
    char *source = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&source, &size);
    for (cl_uint i = 0; i < count; i++) {
        const char *at = strings[i];
        const char *end = at + (lengths && lengths[i] ? lengths[i] : strlen(at));
        for (const char *found; (found = memmem(at, (size_t)(end - at), right, strlen(right)));
             at = found + strlen(right))
            fprintf(out, "%.*s%s", (int)(found - at), at, wrong);
        fprintf(out, "%.*s", (int)(end - at), at);
    }
    fclose(out);
    __typeof__(clCreateProgramWithSource) *real = dlsym(RTLD_NEXT, "clCreateProgramWithSource");
    cl_program program = real(context, 1, (const char **)&source, NULL, code);
    free(source);
    return program;
}
