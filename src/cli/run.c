/* `clave run`: starts a program on the drop-in libraries, which lie in ../lib/clave from here.
 * The search path serves programs that open a library by name; preloading serves those that carry
 * a path of their own to the original. */
#include "cli/commands.h"
#include "cli/complaint.h"
#include "runtime/integers.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FLAG_CBLAS, FLAG_NO_PRELOAD };
static const flag flags[] = {
    {.name = "--cblas", .help = "also run the program's cblas_* calls on the device"},
    {.name = "--no-preload", .help = "set only the library search path, not LD_PRELOAD"},
};
static const flag_group groups[] = {{"Options", flags, COUNT(flags)}, {0}};

static bool find_drop_ins(char folder[PATH_MAX]) {
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return complain("cannot tell where this program lies: %s", strerror(errno));
    snprintf(folder, PATH_MAX, "%s/lib/clave", dirname(dirname(program)));
    if (access(folder, X_OK) != 0)
        return complain("no drop-in libraries in %s (%s); keep bin/ and lib/ side by side", folder,
                        strerror(errno));
    return !strpbrk(folder, ":;") ||
           complain("the loader cannot search %s, because of the ':' or ';' in its name", folder);
}

static bool prepend(const char *variable, const char *entry) {
    const char *old = getenv(variable);
    char *list = format_text(old && *old ? "%s:%s" : "%s", entry, old);
    bool set = setenv(variable, list, 1) == 0;
    free(list);
    return set || complain("cannot set %s: %s", variable, strerror(errno));
}

static bool add_library(const char *folder, const char *name, bool preload) {
    char path[PATH_MAX + NAME_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (access(path, R_OK) != 0)
        return complain("cannot read %s (%s); build or install Clave again", path, strerror(errno));
    /* A space would split the entry. A bare name is looked for on the search path. */
    return !preload || prepend("LD_PRELOAD", strchr(path, ' ') ? name : path);
}

static int run(char **words) {
    bool given[COUNT(flags)] = {false};
    flag_reader reader = {.groups = groups, .words = words};
    for (int index; (index = flag_next(&reader)) != FLAG_OPERAND; given[index] = true) {
        if (index == FLAG_HELP)
            return command_help(&run_command);
        if (index == FLAGS_END)
            complain("name a program to start: clave run PROGRAM [ARGUMENTS]");
        if (index < 0)
            return refuse();
    }
    char *const *program = reader.words - 1;
    char folder[PATH_MAX];
    bool preload = !given[FLAG_NO_PRELOAD];
    if (find_drop_ins(folder) && prepend("LD_LIBRARY_PATH", folder) &&
        add_library(folder, "libclBLAS.so.2", preload) &&
        add_library(folder, "libclFFT.so.2", preload) &&
        add_library(folder, "libclblast.so.1", preload) &&
        (!given[FLAG_CBLAS] || add_library(folder, "libclave_cblas.so", true))) {
        if (preload && strchr(folder, ' '))
            fprintf(stderr,
                    "clave: warning: '%s' holds a space, so a program with an RPATH to an original "
                    "library keeps that\n",
                    folder);
        execvp(program[0], program);
        complain("cannot start '%s': %s", program[0], strerror(errno));
    }
    return refuse();
}

const command run_command = {
    .name = "run",
    .summary = "start a clBLAS, clFFT or CLBlast program on Clave",
    .usage = "[OPTIONS] PROGRAM [ARGUMENTS]",
    .description = "The program and its children get Clave's drop-in libraries in place of the "
                   "originals.\nOnce it has started, the exit status is its own.",
    .groups = groups,
    .examples = "clave run python3 solver.py\n"
                "CLAVE_TRACE=calls.txt clave run ./solver && clave bench --suite calls.txt\n",
    .run = run,
};
