#include "runtime/source.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/growing_text.h"

#include <inttypes.h>
#include <string.h>

static const char *kernel_text(const char *name, size_t length) {
    for (const embedded_file *file = embedded_kernels; file->name; file++)
        if (strlen(file->name) == length && strncmp(file->name, name, length) == 0)
            return file->text;
    return "#error no such kernel file\n";
}

/* A kernel starts its line, and its arguments follow the name after `void`. Its body opens with
 * OPEN_KERNEL(), which must stay first. */
static const char *write_gated_kernels(growing_text *out, const char *text) {
    static const char opening[] = "\n    OPEN_KERNEL();";
    for (const char *kernel; (kernel = strstr(text, "\nkernel "));) {
        const char *arguments = strchr(strstr(kernel, "void"), '(') + 1;
        const char *body = strchr(arguments, '{') + 1;
        body += strncmp(body, opening, strlen(opening)) == 0 ? strlen(opening) : 0;
        text_add(out, "%.*sglobal const int *job_gate, %.*s if (!*job_gate) return;",
                 (int)(arguments - text), text, (int)(body - arguments), arguments);
        text = body;
    }
    return text;
}

static void write_files(growing_text *out, const char *names, bool gated) {
    for (const char *name = names; *name; name += strspn(name, " ")) {
        size_t length = strcspn(name, " ");
        const char *text = kernel_text(name, length);
        text_add(out, "#line 1 \"%.*s.cl\"\n", (int)length, name);
        text_add(out, "%s", gated ? write_gated_kernels(out, text) : text);
        name += length;
    }
}

char *source_assemble(const program_spec *spec, clave_status *status) {
    growing_text out = {0};
    text_add(&out, "#define PRECISION '%c'\n", (char)spec->precision);
    if (spec->gated)
        text_add(&out, "#define GATED\n");
    for (const constant *c = spec->constants; c < spec->constants + spec->constant_count; c++)
        text_add(&out, "#define %s %" PRId64 "\n", c->name, c->value);
    text_add(&out, "%s\n", spec->prelude ? spec->prelude : "");
    write_files(&out, "drivers", false);
    write_files(&out, spec->files, spec->gated);
    char *text = text_finish(&out);
    if (!text)
        *status = fail_host_memory();
    return text;
}
