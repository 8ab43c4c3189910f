/* The search path that an ELF file carries, read as the loader would but without loading it. */
#ifndef CLAVE_COMPAT_REDIRECT_OWN_PATH_H
#define CLAVE_COMPAT_REDIRECT_OWN_PATH_H

#include <limits.h>
#include <stdbool.h>

typedef struct {
    char folders[4 * PATH_MAX]; /* with ':' between them; empty where the file has none */
    bool is_runpath;            /* LD_LIBRARY_PATH comes before it, unlike an RPATH */
} own_path;

void read_own_path(const char *file, own_path *path);

/* Looks for `name` in `folders`, where $ORIGIN is the folder of `file`. */
bool find_on_path(const char *folders, const char *file, const char *name, char found[PATH_MAX]);

#endif
