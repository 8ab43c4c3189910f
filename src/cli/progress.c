#include "cli/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

static bool shown;

void progress_show(size_t step, size_t total, const char *words) {
    static const char full[] = "####################";
    const size_t width = sizeof full - 1;
    progress_clear();
    shown = isatty(STDERR_FILENO);
    if (shown)
        fprintf(stderr, "[%-*.*s] %zu/%zu  %.40s", (int)width, (int)(width * (step - 1) / total),
                full, step, total, words);
}

void progress_clear(void) {
    if (shown)
        fputs("\r\033[K", stderr);
    shown = false;
}
