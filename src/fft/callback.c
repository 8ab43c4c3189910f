/* A callback shares one source with the kernel, and is free to use the kernel's names. So each name
 * that it declares at file scope is renamed by a macro, and its own macros end with it. */
#include "fft/callback.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define BLANKS " \t\r\n"

static size_t word_length(const char *text) {
    return strspn(text, LETTERS "0123456789");
}

/* The end of the comment or of the directive that starts at `text`, else `text`. */
static const char *skip_aside(const char *text) {
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return end ? end + 2 : text + strlen(text);
    }
    if (*text != '#' && strncmp(text, "//", 2) != 0)
        return text;
    for (; *text && *text != '\n'; text++)
        if (*text == '\\' && text[1])
            text += text[1] == '\r' && text[2] ? 2 : 1;
    return text;
}

static void write_name(FILE *out, const char *name, size_t length, bool opening) {
    fprintf(out, "#undef %.*s\n", (int)length, name);
    if (opening)
        fprintf(out, "#define %.*s callback_%.*s\n", (int)length, name, (int)length, name);
}

/* Before the source (`opening`), defines the renaming macros; after it, removes every macro. */
static void write_names(FILE *out, const char *text, bool opening) {
    int depth = 0;
    bool in_value = false;
    while (*text) {
        const char *directive = *text == '#' ? text + 1 + strspn(text + 1, BLANKS) : "";
        if (!opening && strncmp(directive, "define", 6) == 0) {
            const char *name = directive + 6 + strspn(directive + 6, BLANKS);
            write_name(out, name, word_length(name), false);
        }
        const char *next = skip_aside(text);
        size_t length = word_length(text);
        if (next == text && length > 0) {
            next = text + length;
            char after = next[strspn(next, BLANKS)];
            if (depth == 0 && !in_value && *text != '_' && after && strchr("([;=,", after))
                write_name(out, text, length, opening);
        } else if (next == text) {
            depth += !!strchr("([{", *text) - !!strchr(")]}", *text);
            in_value = depth == 0 && strchr("=;,", *text) ? *text == '=' : in_value;
            next++;
        }
        text = next;
    }
}

void fft_write_callbacks(FILE *out, const fft_pass *pass, bool is_double) {
    const clave_fft_callback *load = pass->sides[FFT_LOAD].callback;
    const clave_fft_callback *store = pass->sides[FFT_STORE].callback;
    if (!load && !store)
        return;
    const char *sources[] = {load ? load->source : "", store ? store->source : ""};
    if (strcmp(sources[0], sources[1]) == 0)
        sources[1] = "";
    if (is_double)
        fputs("#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n", out);
    for (int i = 0; i < 2; i++)
        write_names(out, sources[i], true);
    if (load)
        write_name(out, load->name, strlen(load->name), true);
    if (store)
        write_name(out, store->name, strlen(store->name), true);
    for (int i = 0; i < 2; i++)
        fprintf(out, "#line 1 \"%s callback\"\n%s\n\n", i ? "store" : "load", sources[i]);
    for (int i = 0; i < 2; i++)
        write_names(out, sources[i], false);
    if (load)
        fprintf(out, "#undef %s\n#define LOAD_FUNCTION callback_%s\n", load->name, load->name);
    if (store)
        fprintf(out, "#undef %s\n#define STORE_FUNCTION callback_%s\n", store->name, store->name);
}
