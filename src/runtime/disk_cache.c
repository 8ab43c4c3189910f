/* An entry is a header and a binary, written under a temporary name and renamed into place, so that
 * racing processes see it whole or not at all. */
#include "runtime/disk_cache.h"

#include "runtime/hash.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_ENTRY_BYTES = 64 << 20 };

typedef struct {
    uint64_t key, size, checksum;
} entry_header;

static bool cache_folder(char folder[PATH_MAX]) {
    const char *chosen = getenv("CLAVE_CACHE");
    const char *xdg = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    int length = PATH_MAX;
    if (chosen && *chosen)
        length = strcmp(chosen, "off") ? snprintf(folder, PATH_MAX, "%s", chosen) : PATH_MAX;
    else if (xdg && *xdg)
        length = snprintf(folder, PATH_MAX, "%s/clave", xdg);
    else if (home && *home)
        length = snprintf(folder, PATH_MAX, "%s/.cache/clave", home);
    return length < PATH_MAX;
}

static bool entry_path(char path[PATH_MAX], uint64_t key, const char *suffix) {
    char folder[PATH_MAX];
    return cache_folder(folder) &&
           snprintf(path, PATH_MAX, "%s/%016" PRIx64 ".bin%s", folder, key, suffix) < PATH_MAX;
}

static void make_parents(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

bool disk_cache_enabled(void) {
    char folder[PATH_MAX];
    return cache_folder(folder);
}

char *disk_cache_load(uint64_t key, size_t *size) {
    char path[PATH_MAX];
    FILE *file = entry_path(path, key, "") ? fopen(path, "rbe") : NULL;
    if (!file)
        return NULL;
    entry_header header = {0};
    char *data = NULL;
    if (fread(&header, sizeof header, 1, file) == 1 && header.key == key && header.size > 0 &&
        header.size <= MAX_ENTRY_BYTES)
        data = malloc(header.size);
    bool whole = data && fread(data, header.size, 1, file) == 1 &&
                 hash_bytes(HASH_START, data, header.size) == header.checksum;
    fclose(file);
    if (!whole) {
        free(data);
        return NULL;
    }
    *size = header.size;
    return data;
}

void disk_cache_store(uint64_t key, const char *data, size_t size) {
    char path[PATH_MAX];
    char temporary[PATH_MAX];
    if (size > MAX_ENTRY_BYTES || !entry_path(path, key, "") ||
        !entry_path(temporary, key, ".XXXXXX"))
        return;
    make_parents(path);
    int file = mkstemp(temporary);
    if (file < 0)
        return;
    entry_header header = {key, size, hash_bytes(HASH_START, data, size)};
    bool written = write(file, &header, sizeof header) == (ssize_t)sizeof header &&
                   write(file, data, size) == (ssize_t)size;
    if (close(file) != 0 || !written || rename(temporary, path) != 0)
        unlink(temporary);
}
