#include "cli/analysis/sources.h"

#include "cli/complaint.h"
#include "cli/json.h"
#include "cli/ranks.h"
#include "cli/results/results.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* `rank_count` is how many files this run is thought to have, or 0 where that is unknown. */
static bool load_file(const char *path, size_t rank_count, json_t *rows) {
    json_t *file = results_load(path);
    if (!file)
        return false;
    json_t *machine = json_object_get(file, "machine");
    if (rank_count && number_field(machine, "ranks") != (double)rank_count)
        fprintf(stderr, "clave: warning: %s is from a run of %g ranks, but there are %zu files\n",
                path, number_field(machine, "ranks"), rank_count);
    char *name = path_without_rank(path);
    name[stem_length(name)] = '\0';
    size_t i;
    json_t *row;
    json_array_foreach(json_object_get(file, "results"), i, row) {
        const char *label = text_field(row, "label");
        json_object_set_new(row, "run", json_text(*label ? label : name));
        json_object_set_new(row, "device", json_text(text_field(machine, "device")));
        json_object_set(row, "machine", machine);
        json_array_append(rows, row);
    }
    free(name);
    json_decref(file);
    return true;
}

/* Globs the first `length` characters of `path`, as they stand, then `wild`, then `ending`. */
static bool find_files(const char *path, size_t length, const char *wild, const char *ending,
                       glob_t *found) {
    size_t size = 2 * length + strlen(wild) + strlen(ending) + 1;
    char *pattern = allocate(size, 1);
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        if (strchr("*?[\\", path[i]))
            pattern[used++] = '\\';
        pattern[used++] = path[i];
    }
    snprintf(pattern + used, size - used, "%s%s", wild, ending);
    bool any = glob(pattern, 0, NULL, found) == 0;
    free(pattern);
    return any;
}

bool rows_load(const char *source, json_t *rows) {
    struct stat about;
    bool exists = stat(source, &about) == 0;
    size_t stem = stem_length(source);
    size_t rank_count = 0;
    glob_t found = {0};
    if (exists && S_ISDIR(about.st_mode)) {
        if (!find_files(source, strlen(source), "/*", ".json", &found))
            return complain("%s: no .json files in this folder", source);
    } else if (find_files(source, stem, ".rank[0-9]*", source + stem, &found)) {
        rank_count = found.gl_pathc;
    } else if (exists || glob(source, 0, NULL, &found) != 0) {
        return load_file(source, 0, rows);
    }
    bool loaded = !(exists && rank_count) ||
                  complain("both %s and %s exist, from different runs; remove the stale one, or "
                           "name the ranks' files",
                           source, found.gl_pathv[0]);
    for (size_t i = 0; loaded && i < found.gl_pathc; i++)
        loaded = load_file(found.gl_pathv[i], rank_count, rows);
    globfree(&found);
    return loaded;
}
