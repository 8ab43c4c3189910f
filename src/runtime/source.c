#include "runtime/source.h"

#include "runtime/embedded.h"
#include "runtime/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void define(defines *list, const char *name, int64_t value) {
    size_t room = sizeof list->text - list->length;
    int written =
        snprintf(list->text + list->length, room, "#define %s %" PRId64 "\n", name, value);
    if ((size_t)written < room) {
        list->length += (size_t)written;
        return;
    }
    snprintf(list->text, sizeof list->text, "#error too many constants\n");
    list->length = sizeof list->text - 1;
}

static const char *kernel_text(const char *name, size_t length) {
    for (const embedded_file *file = embedded_kernels; file->name; file++)
        if (strlen(file->name) == length && strncmp(file->name, name, length) == 0)
            return file->text;
    return "#error no such kernel file\n";
}

char *source_assemble(const program_spec *spec, clave_status *status) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        *status = fail_host_memory();
        return NULL;
    }
    bool written = fprintf(out, "#define PRECISION '%c'\n%s\n", (char)spec->precision,
                           spec->prelude ? spec->prelude : "") >= 0;
    for (const char *name = spec->files; *name; name += strspn(name, " ")) {
        size_t length = strcspn(name, " ");
        written &= fprintf(out, "#line 1 \"%.*s.cl\"\n%s", (int)length, name,
                           kernel_text(name, length)) >= 0;
        name += length;
    }
    if (fclose(out) != 0 || !written || !text) {
        free(text);
        *status = fail_host_memory();
        return NULL;
    }
    return text;
}
