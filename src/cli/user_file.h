/* Writing a user's file without harm. It has one writer at a time; a failed write leaves it as it
 * was; and its links, owner and permissions stay. Pipes, devices and "-", which is standard output,
 * are simply written to. Every failure comes with a complaint that names the file. */
#ifndef CLAVE_CLI_USER_FILE_H
#define CLAVE_CLI_USER_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct {
    char *name; /* as given; NULL while nothing is claimed */
    char *path; /* with links followed; NULL for a stream */
    int descriptor;
    off_t size;
    bool is_stdout;
    bool is_placeholder; /* made by the claim, and not written yet */
} user_file;

typedef enum { REFUSE_IF_BUSY, WAIT_IF_BUSY } claim_kind;

/* Opens and locks the file, and changes nothing in it. One that is missing is made empty, and is
 * removed on release unless it was written: so call signals_catch first. */
bool file_claim(user_file *self, const char *name, claim_kind kind);

/* Gives the file these contents, in one step. */
bool file_replace(user_file *self, const char *bytes, size_t size);

/* Writes `bytes` over `ending`, with which the file ends, and on from there. */
bool file_extend(user_file *self, const char *ending, const char *bytes, size_t size);

/* Harmless on a zeroed file, and after a failed claim. */
bool file_release(user_file *self);

/* Claims, replaces and releases, while signals wait. */
bool file_save(const char *name, const char *bytes, size_t size);

#endif
