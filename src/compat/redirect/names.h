/* The libraries that `clave run` replaces, and the module that makes the loader do so. */
#ifndef CLAVE_COMPAT_REDIRECT_NAMES_H
#define CLAVE_COMPAT_REDIRECT_NAMES_H

#define REDIRECT_MODULE "libclave_redirect.so"
#define EXPORTED __attribute__((visibility("default")))

/* Static thread-local storage for the program's libraries: enough for an allocator like jemalloc.
 * static_tls.c says why. */
#define TLS_RESERVE_TUNABLE "glibc.rtld.optional_static_tls="
enum { TLS_RESERVE = 8192 };

typedef struct {
    const char *stem, *file;
} drop_in;

static const drop_in drop_ins[] = {{"libclBLAS", "libclBLAS.so.2"},
                                   {"libclFFT", "libclFFT.so.2"},
                                   {"libclblast", "libclblast.so.1"}};

#endif
