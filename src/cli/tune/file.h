/* The file that `clave tune` writes: what it held before, and then a section for this run. */
#ifndef CLAVE_CLI_TUNE_FILE_H
#define CLAVE_CLI_TUNE_FILE_H

#include "cli/device.h"
#include "runtime/tuning.h"

#include <stdio.h>

typedef struct {
    char path[PATH_MAX];
    char draft[PATH_MAX + 16]; /* beside it: holds each candidate, and CLAVE_TUNING names it */
    char *earlier;             /* the text that it had */
    char heading[512];         /* of the new section */
    tuning winners;
    bool saved;
} tune_file;

/* Reads the file at `path`, or for NULL the one that the library reads, and makes the draft. */
bool tune_file_open(tune_file *file, const char *path);

/* The section applies to `names`, or for NULL to the device's own name. */
bool tune_file_head(tune_file *file, const bench_device *device, const char *names);

/* The library's next start uses `entries` in place of the winners. */
bool tune_file_try(tune_file *file, const tuning *entries);

/* Makes `entries` the winners, and replaces the file in one step. */
bool tune_file_save(tune_file *file, const tuning *entries);
void tune_file_close(tune_file *file);

/* "rows=6 block=1024" */
void print_values(FILE *out, tunable_id id, const parameter_values *values);

#endif
