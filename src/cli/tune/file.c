#include "cli/tune/file.h"

#include "cli/complaint.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void make_folders_of(const char *path) {
    char folder[PATH_MAX];
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0777); /* where this fails, writing the draft says why */
    }
}

bool tune_file_open(tune_file *file, const char *path) {
    char usual[PATH_MAX];
    if (!path && !tuning_path(usual))
        return complain("CLAVE_TUNING is off, or HOME is not set: name a file with --output");
    path = path ? path : usual;
    /* A link is followed, so that replacing the file leaves the link in place. */
    if (!*path || (!realpath(path, file->path) &&
                   snprintf(file->path, sizeof file->path, "%s", path) >= PATH_MAX))
        return complain("'%s' is no name for a file", path);
    struct stat facts;
    if (stat(file->path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return complain("%s is not an ordinary file", path);
    tuning_fault fault;
    file->earlier = tuning_read(file->path, &fault);
    if (!file->earlier || !tuning_parse(file->earlier, "", &(tuning){0}, &fault))
        return complain("mend or remove the tuning file %s: %s", path, fault.text);
    make_folders_of(file->path);
    snprintf(file->draft, sizeof file->draft, "%s.%d", file->path, (int)getpid());
    setenv("CLAVE_TUNING", file->draft, 1);
    setenv("CLAVE_TUNING_TRIAL", "1", 1);
    return tune_file_try(file, &file->winners);
}

bool tune_file_head(tune_file *file, const bench_device *device, const char *names) {
    const char *own = device->info.name;
    const char *driver = device->info.driver;
    if (names && (strpbrk(names, "#\r\n") || strlen(names) > sizeof device->info.name))
        return complain("--for takes a short text, on one line and without #");
    snprintf(file->heading, sizeof file->heading,
             "# By clave tune %s, on %.*s with driver %.*s\nformat %d\ndevice %.*s\n",
             clave_version(), (int)strcspn(own, "\r\n"), own, (int)strcspn(driver, "\r\n"), driver,
             TUNING_FORMAT, (int)(names ? strlen(names) : strcspn(own, "#|\r\n")),
             names ? names : own);

    /* Unless the section applies to this device, every candidate would time the same kernel. */
    char probe[sizeof file->heading + 64];
    snprintf(probe, sizeof probe, "%strsm_cpu s rows=6 block=128", file->heading);
    tuning set = {0};
    tuning_fault fault;
    return (tuning_parse(probe, own, &set, &fault) &&
            is_tuned(&set, TUNABLE_TRSM_CPU, CLAVE_SINGLE)) ||
           complain("--for must give a part of the name '%s'", own);
}

void print_values(FILE *out, tunable_id id, const parameter_values *values) {
    const parameter *parameters = tunables[id].parameters;
    for (int i = 0; parameters[i].name; i++)
        fprintf(out, "%s%s=%d", i ? " " : "", parameters[i].name, values->at[i]);
}

bool tune_file_try(tune_file *file, const tuning *entries) {
    FILE *out = fopen(file->draft, "we");
    if (!out)
        return complain("cannot write beside %s: %s", file->path, strerror(errno));
    fprintf(out, "%s%s%s", file->earlier, *file->earlier ? "\n" : "", file->heading);
    for (tunable_id id = 0; id < TUNABLE_COUNT; id++)
        for (const char *letter = tunables[id].precisions; *letter; letter++) {
            if (!is_tuned(entries, id, (clave_precision)*letter))
                continue;
            parameter_values values = tuned_values(entries, id, (clave_precision)*letter);
            fprintf(out, "%s %c ", tunables[id].name, *letter);
            print_values(out, id, &values);
            fputc('\n', out);
        }
    bool fits = ftell(out) <= MAX_TUNING_BYTES;
    bool written = !ferror(out);
    if (fclose(out) != 0 || !written)
        return complain("cannot write beside %s: %s", file->path, strerror(errno));
    return fits || complain("%s is full: remove its older sections", file->path);
}

bool tune_file_save(tune_file *file, const tuning *entries) {
    if (!tune_file_try(file, entries))
        return false;
    if (rename(file->draft, file->path) != 0)
        return complain("cannot replace %s: %s", file->path, strerror(errno));
    file->winners = *entries;
    file->saved = true;
    return true;
}

void tune_file_close(tune_file *file) {
    if (*file->draft)
        unlink(file->draft);
    free(file->earlier);
}
