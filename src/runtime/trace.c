/* Each line is one append to a freshly opened file, so threads and processes can share a trace, and
 * a crash loses nothing. */
#include "runtime/trace.h"

#include "runtime/error.h"

#include <fcntl.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *trace_path(void) {
    const char *path = secure_getenv("CLAVE_TRACE");
    return path && *path ? path : NULL;
}

/* Every call asks. The getenv of glibc 2.39 takes longer than all of a brief FFT's checks, since it
 * compares each variable's whole name. */
bool trace_wanted(void) {
    for (char **variable = environ; variable && *variable; variable++)
        if (**variable == 'C' && strncmp(*variable, "CLAVE_TRACE=", strlen("CLAVE_TRACE=")) == 0)
            return trace_path() != NULL;
    return false;
}

void trace_add(trace_line *line, const char *format, ...) {
    size_t room = sizeof line->text - line->length;
    va_list args;
    va_start(args, format);
    size_t written = (size_t)vsnprintf(line->text + line->length, room, format, args);
    va_end(args);
    line->length += written < room ? written : room - 1;
}

void trace_add_number(trace_line *line, double value) {
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", NULL);
    locale_t previous = uselocale(plain);
    char text[32];
    for (int digits = 6; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    uselocale(previous);
    if (plain)
        freelocale(plain);
    trace_add(line, "%s", text);
}

void trace_write(trace_line *line) {
    const char *path = trace_path();
    if (!path)
        return;
    line->text[line->length] = '\n';
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0 || write(file, line->text, line->length + 1) < 0)
        log_line("cannot write the trace %s: %m", path);
    if (file >= 0)
        close(file);
}
