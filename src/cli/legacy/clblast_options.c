#include "cli/legacy/clblast_options.h"

#include "cli/complaint.h"
#include "cli/suggestion.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define COUNTED(flag, default_value, argument)                                                     \
    { .name = (flag), .value = "N", .fallback = (default_value), .which = (argument) }

const clblast_option clblast_options[MOST_OPTIONS] = {
    COUNTED("platform", "0", 0),
    COUNTED("device", "0", 0),
    {"precision", "16|32|64|3232|6464", "32", ARG_PRECISION, "h|s|d|c|z",
     "half|single|double|complex-single|complex-double"},
    COUNTED("clblas", "0", 0),
    COUNTED("cblas", "0", 0),
    COUNTED("cublas", "0", 0),
    COUNTED("step", "1", 0),
    COUNTED("num_steps", "0", 0),
    COUNTED("runs", "10", 0),
    {.name = "h"},
    {.name = "q"},
    {.name = "no_abbrv"},
    {.name = "full_statistics"},
    {.name = "warm_up"},
    {.name = "tuner_files", .value = "FILES", .fallback = "<none>"},

    COUNTED("m", "512", ARG_M),
    COUNTED("n", "512", ARG_N),
    COUNTED("k", "512", ARG_K),
    COUNTED("kl", "128", ARG_KL),
    COUNTED("ku", "128", ARG_KU),
    {"layout", "101|102", "101", ARG_LAYOUT, "row|column", "row-major|col-major"},
    {"transA", "111|112|113", "111", ARG_TRANSA, "n|t|c", "regular|transposed|conjugate"},
    {"transB", "111|112|113", "111", ARG_TRANSB, "n|t|c", "regular|transposed|conjugate"},
    {"triangle", "121|122", "121", ARG_UPLO, "upper|lower", "upper|lower"},
    {"diagonal", "131|132", "132", ARG_DIAG, "nonunit|unit", "non-unit|unit"},
    {"side", "141|142", "141", ARG_SIDE, "left|right", "left|right"},
    COUNTED("lda", "0", ARG_LDA),
    COUNTED("ldb", "0", ARG_LDB),
    COUNTED("ldc", "0", ARG_LDC),
    COUNTED("incx", "1", ARG_INCX),
    COUNTED("incy", "1", ARG_INCY),
    COUNTED("offa", "0", ARG_OFFA),
    COUNTED("offb", "0", ARG_OFFB),
    COUNTED("offc", "0", ARG_OFFC),
    COUNTED("offap", "0", ARG_OFFA),
    COUNTED("offx", "0", ARG_OFFX),
    COUNTED("offy", "0", ARG_OFFY),
    COUNTED("offdot", "0", ARG_OFFC),
    COUNTED("offnrm2", "0", ARG_OFFC),
    COUNTED("offasum", "0", ARG_OFFC),
    COUNTED("offimax", "0", ARG_OFFC),
    COUNTED("batch_num", "1", ARG_BATCH),
    {.name = "alpha", .value = "X", .fallback = "2", .which = ARG_ALPHA},
    {.name = "beta", .value = "X", .fallback = "2", .which = ARG_BETA},
    {"kernel_mode", "151|152", "152", ARG_KERNELMODE, "correlation|convolution",
     "cross-correlation|convolution"},
    COUNTED("channels", "64", ARG_CHANNELS),
    COUNTED("height", "64", ARG_HEIGHT),
    COUNTED("width", "64", ARG_WIDTH),
    COUNTED("kernelh", "3", ARG_KERNELH),
    COUNTED("kernelw", "3", ARG_KERNELW),
    COUNTED("padh", "0", ARG_PADH),
    COUNTED("padw", "0", ARG_PADW),
    COUNTED("strideh", "1", ARG_STRIDEH),
    COUNTED("stridew", "1", ARG_STRIDEW),
    COUNTED("dilationh", "1", ARG_DILATIONH),
    COUNTED("dilationw", "1", ARG_DILATIONW),
    COUNTED("num_kernels", "1", ARG_KERNELS),
};

int clblast_option_named(const char *name, size_t length) {
    for (int i = 0; clblast_options[i].name; i++) {
        const char *candidate = clblast_options[i].name;
        if (strlen(candidate) == length && !strncmp(name, candidate, length))
            return i;
    }
    return -1;
}

static bool read_value(int option, const char *text, option_value *value) {
    const clblast_option *entry = &clblast_options[option];
    char name[32];
    snprintf(name, sizeof name, "-%s", entry->name);
    return option_read(&(flag){.name = name, .value = entry->value}, text, value);
}

/* The original ignores every unknown flag. One that is nearly a known one is a typing mistake,
 * which would time something else than was meant. */
static bool pass_unknown(const char *word, const char *name) {
    suggestion near = {.word = name};
    for (int i = 0; clblast_options[i].name; i++)
        suggest(&near, clblast_options[i].name);
    if (near.best)
        return complain("unknown flag '%s'; did you mean '-%s'?", word, near.best);
    fprintf(stderr, "Ignoring the unknown flag '%s'\n", word);
    return true;
}

bool clblast_parse(char *const *words, option_value values[MOST_OPTIONS]) {
    while (*words) {
        const char *word = *words++;
        const char *name = word + strspn(word, "-");
        if (name == word || !isalpha((unsigned char)*name))
            continue;
        int option = !strcmp(name, "help") ? OPTION_HELP : clblast_option_named(name, strlen(name));
        if (option < 0) {
            if (!pass_unknown(word, name))
                return false;
            continue;
        }
        if (clblast_options[option].value && !*words)
            return complain("%s needs a value", word);
        const char *text = clblast_options[option].value ? *words++ : NULL;
        if (!values[option].given && !read_value(option, text, &values[option]))
            return false;
        values[option].given = true;
    }
    return true;
}

bool clblast_default(int option, const char *text, option_value values[MOST_OPTIONS]) {
    return values[option].text ||
           read_value(option, text ? text : clblast_options[option].fallback, &values[option]);
}
