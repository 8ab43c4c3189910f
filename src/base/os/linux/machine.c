/* Cores, memory and the environment, where Linux differs from macOS. */
#include "base/os.h"

#include <dirent.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int os_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void os_prefer_huge_pages(void *memory, size_t bytes) {
    size_t before = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)memory - before, before + bytes, MADV_HUGEPAGE);
}

bool os_can_pin_to_every_core(void) {
    return os_core_count() == sysconf(_SC_NPROCESSORS_ONLN);
}

int os_list_threads(int *ids, int room) {
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks)
        return 0;
    for (struct dirent *task; count < room && (task = readdir(tasks));) {
        if (*task->d_name != '.')
            ids[count++] = (int)strtol(task->d_name, NULL, 10);
    }
    closedir(tasks);
    return count;
}

void os_pin_threads(const int *ids, int count, bool pinned) {
    static cpu_set_t all;
    if (pinned)
        sched_getaffinity(0, sizeof all, &all);
    size_t core = CPU_SETSIZE - 1;
    for (int i = -1; i < count && CPU_COUNT(&all) > 0; i++) {
        do
            core = (core + 1) % CPU_SETSIZE;
        while (!CPU_ISSET(core, &all));
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(core, &one);
        sched_setaffinity(i < 0 ? 0 : ids[i], sizeof one, pinned ? &one : &all);
    }
}

/* Every call asks for a variable that is seldom set. The getenv of glibc 2.39 takes longer than all
 * of a brief FFT's checks to say so, since it compares each variable's whole name. */
const char *os_variable(const char *name) {
    for (char **variable = environ; variable && *variable; variable++)
        if (**variable == *name && strncmp(*variable, name, strlen(name)) == 0)
            return secure_getenv(name);
    return NULL;
}
