#include "compat/redirect/own_path.h"

#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool read_item(int file, void *item, size_t bytes, size_t table, size_t index) {
    return pread(file, item, bytes, (off_t)(table + index * bytes)) == (ssize_t)bytes;
}

static void read_from(int file, own_path *path) {
    ElfW(Ehdr) header;
    ElfW(Shdr) section = {0}, strings;
    if (!read_item(file, &header, sizeof header, 0, 0) || header.e_shentsize != sizeof section)
        return;
    for (size_t i = 0; section.sh_type != SHT_DYNAMIC; i++)
        if (i == header.e_shnum || !read_item(file, &section, sizeof section, header.e_shoff, i))
            return;
    if (!read_item(file, &strings, sizeof strings, header.e_shoff, section.sh_link))
        return;
    ElfW(Dyn) entry;
    for (size_t i = 0; !path->is_runpath &&
                       read_item(file, &entry, sizeof entry, section.sh_offset, i) && entry.d_tag;
         i++) {
        if (entry.d_tag != DT_RPATH && entry.d_tag != DT_RUNPATH)
            continue;
        ssize_t length = pread(file, path->folders, sizeof path->folders - 1,
                               (off_t)(strings.sh_offset + entry.d_un.d_val));
        path->folders[length > 0 ? length : 0] = '\0';
        path->is_runpath = entry.d_tag == DT_RUNPATH;
    }
}

void read_own_path(const char *file, own_path *path) {
    *path->folders = '\0';
    path->is_runpath = false;
    int opened = open(file, O_RDONLY | O_CLOEXEC);
    if (opened < 0)
        return;
    read_from(opened, path);
    close(opened);
}

static size_t origin_length(const char *folder) {
    static const char *const spellings[] = {"$ORIGIN", "${ORIGIN}"};
    for (int i = 0; i < 2; i++)
        if (strncmp(folder, spellings[i], strlen(spellings[i])) == 0)
            return strlen(spellings[i]);
    return 0;
}

bool find_on_path(const char *folders, const char *file, const char *name, char found[PATH_MAX]) {
    const char *slash = strrchr(file, '/');
    for (const char *folder = folders; folder && *folder; folder += strspn(folder, ":")) {
        int origin = origin_length(folder) && slash ? (int)(slash - file) : 0;
        folder += origin_length(folder);
        int length = (int)strcspn(folder, ":");
        if (snprintf(found, PATH_MAX, "%.*s%.*s/%s", origin, file, length, folder, name) <
                PATH_MAX &&
            access(found, R_OK) == 0)
            return true;
        folder += length;
    }
    return false;
}
