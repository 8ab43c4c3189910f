#include "cli/user_file.h"

#include "cli/complaint.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STREAM = -1 }; /* in place of an offset */

static bool cannot_write(const char *name) {
    return complain("cannot write %s: %s", strcmp(name, "-") ? name : "standard output",
                    strerror(errno));
}

static bool write_at(int descriptor, off_t offset, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = offset == STREAM
                            ? write(descriptor, bytes + done, size - done)
                            : pwrite(descriptor, bytes + done, size - done, offset + (off_t)done);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool leads_to(const char *name, int descriptor) {
    struct stat named, held;
    return stat(name, &named) == 0 && fstat(descriptor, &held) == 0 &&
           named.st_dev == held.st_dev && named.st_ino == held.st_ino;
}

/* Claiming ------------------------------------------------------------------------------------- */

/* A file system that has no locks, as some clusters', is written without. */
static bool lock(int descriptor, claim_kind kind) {
    return flock(descriptor, LOCK_EX | (kind == WAIT_IF_BUSY ? 0 : LOCK_NB)) == 0 ||
           errno != EWOULDBLOCK;
}

static bool open_locked(user_file *self, const char *name, claim_kind kind) {
    for (;; close(self->descriptor)) {
        bool was_missing = access(name, F_OK) != 0;
        self->descriptor = open(name, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
        struct stat facts;
        if (self->descriptor < 0 || fstat(self->descriptor, &facts) != 0)
            return cannot_write(name);
        if (!S_ISREG(facts.st_mode))
            return true;
        if (!lock(self->descriptor, kind)) {
            close(self->descriptor);
            return complain("%s is being written by another run, or is named twice", name);
        }
        /* The writer before may have replaced or removed it since it was opened. */
        if (leads_to(name, self->descriptor)) {
            self->path = realpath(name, NULL);
            self->size = lseek(self->descriptor, 0, SEEK_END);
            self->is_placeholder = was_missing && self->size == 0;
            if (!self->path) /* it has no name but /dev/fd/N */
                self->path = copy_text(name, strlen(name));
            return true;
        }
    }
}

bool file_claim(user_file *self, const char *name, claim_kind kind) {
    *self = (user_file){.is_stdout = !strcmp(name, "-") || leads_to(name, STDOUT_FILENO)};
    /* Opened anew, a file that the shell has redirected to would be written at two places. */
    if (self->is_stdout || leads_to(name, STDERR_FILENO))
        self->descriptor = self->is_stdout ? STDOUT_FILENO : STDERR_FILENO;
    else if (!open_locked(self, name, kind))
        return false;
    self->name = copy_text(name, strlen(name));
    return true;
}

bool file_release(user_file *self) {
    if (self->is_placeholder)
        unlink(self->path);
    bool ok = !self->name || self->descriptor <= STDERR_FILENO || close(self->descriptor) == 0 ||
              cannot_write(self->name);
    free(self->name);
    free(self->path);
    *self = (user_file){0};
    return ok;
}

/* Writing -------------------------------------------------------------------------------------- */

/* Takes back a write that failed, and says why it did. */
static bool restore(const user_file *self, const char *ending) {
    cannot_write(self->name);
    size_t length = strlen(ending);
    if (ftruncate(self->descriptor, self->size) != 0 ||
        !write_at(self->descriptor, self->size - (off_t)length, ending, length))
        complain("%s, and its end is damaged", complaint());
    return false;
}

bool file_extend(user_file *self, const char *ending, const char *bytes, size_t size) {
    if (!self->path)
        return (fflush(stdout) == 0 && write_at(self->descriptor, STREAM, bytes, size)) ||
               cannot_write(self->name);
    off_t start = self->size - (off_t)strlen(ending);
    if (!write_at(self->descriptor, start, bytes, size))
        return restore(self, ending);
    self->size = start + (off_t)size;
    self->is_placeholder = false;
    return true;
}

/* The draft is locked before it gets the name, so that no other writer comes between. */
static bool replace_by_draft(user_file *self, const char *bytes, size_t size) {
    struct stat old;
    if (fstat(self->descriptor, &old) != 0 || old.st_nlink != 1)
        return false;
    char *path =
        format_text("%.*s.clave-XXXXXX", (int)(basename(self->path) - self->path), self->path);
    int draft = mkostemp(path, O_CLOEXEC);
    bool ok = draft >= 0 && lock(draft, REFUSE_IF_BUSY) &&
              fchown(draft, old.st_uid, old.st_gid) == 0 &&
              fchmod(draft, old.st_mode & ALLPERMS) == 0 && write_at(draft, 0, bytes, size) &&
              fsync(draft) == 0 && rename(path, self->path) == 0;
    if (ok) {
        close(self->descriptor);
        self->descriptor = draft;
    } else if (draft >= 0) {
        unlink(path);
        close(draft);
    }
    free(path);
    return ok;
}

/* For a file with a second name or another owner, or in a folder that takes no new files. A trial
 * after the old contents shows that there is room, before they are touched. */
static bool replace_in_place(const user_file *self, const char *bytes, size_t size) {
    if (!write_at(self->descriptor, self->size, bytes, size))
        return restore(self, "");
    return (write_at(self->descriptor, 0, bytes, size) &&
            ftruncate(self->descriptor, (off_t)size) == 0) ||
           cannot_write(self->name);
}

bool file_replace(user_file *self, const char *bytes, size_t size) {
    if (!self->path)
        return file_extend(self, "", bytes, size);
    if (!replace_by_draft(self, bytes, size) && !replace_in_place(self, bytes, size))
        return false;
    self->size = (off_t)size;
    self->is_placeholder = false;
    return true;
}

bool file_save(const char *name, const char *bytes, size_t size) {
    /* A pipe may keep its writer waiting for ever, and has nothing to lose. */
    struct stat facts;
    bool is_stream = !strcmp(name, "-") || (stat(name, &facts) == 0 && !S_ISREG(facts.st_mode));
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, is_stream ? NULL : &all, &before);
    user_file file;
    bool ok = file_claim(&file, name, REFUSE_IF_BUSY) && file_replace(&file, bytes, size);
    ok = file_release(&file) && ok;
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ok;
}
