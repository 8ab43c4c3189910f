/* run_opener LIBRARY FUNCTION: opens the library, as ctypes would, and calls the function with a
 * null pointer. Prints what that returns, and whose OpenCL loader the process has then. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    void *library = argc == 3 ? dlopen(argv[1], RTLD_LAZY) : NULL;
    int (*function)(void *) = library ? dlsym(library, argv[2]) : NULL;
    if (!function)
        return 1;
    int result = function(NULL);
    Dl_info loader;
    if (!dladdr(dlsym(dlopen("libOpenCL.so.1", RTLD_LAZY), "clGetPlatformIDs"), &loader))
        return 1;
    printf("%d %s\n", result, strstr(loader.dli_fname, "environment/") ? "own" : "system");
    return 0;
}
