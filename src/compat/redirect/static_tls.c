/* With LD_AUDIT, glibc fixes the size of static thread-local storage before it has seen the
 * program's libraries, and those that need some must fit a reserve. That comes out of every
 * thread's stack, so it cannot simply be large. A program whose libraries need more, as a
 * sanitizer's does, starts over with enough, before any of its code has run. */
#include "compat/redirect/names.h"

#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char **arguments;
static bool has_started;
static size_t needed;

__attribute__((constructor)) static void keep_arguments(int count, char **words) {
    (void)count;
    arguments = words;
}

static size_t static_bytes(const struct link_map *library) {
    bool is_static = false;
    for (const ElfW(Dyn) *entry = library->l_ld; entry && entry->d_tag; entry++)
        is_static |= entry->d_tag == DT_FLAGS && entry->d_un.d_val & DF_STATIC_TLS;
    if (!is_static || !*library->l_name || !library->l_addr)
        return 0;
    const ElfW(Ehdr) *header =
        (const void *)library->l_addr; /* NOLINT(performance-no-int-to-ptr) */
    const ElfW(Phdr) *segments = (const void *)((const char *)header + header->e_phoff);
    for (int i = 0; i < header->e_phnum; i++) {
        if (segments[i].p_type == PT_TLS)
            return segments[i].p_memsz + segments[i].p_align;
    }
    return 0;
}

/* Of several settings, the last counts. */
static size_t reserve_in(const char *tunables) {
    size_t reserve = 0;
    for (const char *at = tunables; (at = strstr(at, TLS_RESERVE_TUNABLE));) {
        at += strlen(TLS_RESERVE_TUNABLE);
        reserve = strtoul(at, NULL, 0);
    }
    return reserve;
}

static void make_room(void) {
    const char *old = getenv("GLIBC_TUNABLES");
    char program[PATH_MAX];
    char *tunables = NULL;
    if (old && needed > reserve_in(old) && realpath("/proc/self/exe", program) &&
        asprintf(&tunables, "%s:" TLS_RESERVE_TUNABLE "%zu", old, needed + TLS_RESERVE) > 0 &&
        setenv("GLIBC_TUNABLES", tunables, 1) == 0)
        execv(program, arguments);
    free(tunables);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): link.h declares it */
EXPORTED unsigned la_objopen(struct link_map *library, Lmid_t space, uintptr_t *cookie) {
    (void)cookie;
    if (!has_started && space == LM_ID_BASE) {
        needed += static_bytes(library);
        make_room();
    }
    return 0;
}

/* The list of libraries is first consistent before their constructors run.
 * NOLINTNEXTLINE(readability-non-const-parameter): link.h declares it */
EXPORTED void la_activity(uintptr_t *cookie, unsigned state) {
    (void)cookie;
    has_started |= state == LA_ACT_CONSISTENT;
}
