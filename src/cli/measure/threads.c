#include "cli/measure/threads.h"

#include <dirent.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

static cpu_set_t all_cores;

void threads_now(thread_list *list) {
    list->count = 0;
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks)
        return;
    for (struct dirent *task; list->count < MAX_LISTED_THREADS && (task = readdir(tasks));) {
        if (*task->d_name != '.')
            list->ids[list->count++] = (int)strtol(task->d_name, NULL, 10);
    }
    closedir(tasks);
}

static bool has(const thread_list *list, int id) {
    for (int i = 0; i < list->count; i++) {
        if (list->ids[i] == id)
            return true;
    }
    return false;
}

void threads_adopt(thread_list *own, const thread_list *before) {
    thread_list after;
    threads_now(&after);
    const thread_list earlier = *own;
    own->count = 0; /* and those that have ended are dropped, since their ids may be used again */
    for (int i = 0; i < after.count; i++) {
        if (has(&earlier, after.ids[i]) || !has(before, after.ids[i]))
            own->ids[own->count++] = after.ids[i];
    }
}

bool threads_can_pin(const thread_list *own) {
    const char *pocl = getenv("POCL_AFFINITY");
    return own->count > 0 && pocl && !strcmp(pocl, "1");
}

void threads_pin(const thread_list *own) {
    sched_getaffinity(0, sizeof all_cores, &all_cores);
    size_t core = CPU_SETSIZE - 1;
    for (int i = -1; i < own->count; i++) {
        do
            core = (core + 1) % CPU_SETSIZE;
        while (!CPU_ISSET(core, &all_cores));
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(core, &one);
        sched_setaffinity(i < 0 ? 0 : own->ids[i], sizeof one, &one);
    }
}

void threads_free(const thread_list *own) {
    for (int i = -1; i < own->count; i++)
        sched_setaffinity(i < 0 ? 0 : own->ids[i], sizeof all_cores, &all_cores);
}
