#include "cli/cases/suite.h"

#include "cli/complaint.h"
#include "runtime/embedded.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_SUITE_MEGABYTES = 256, MAX_WORDS = 4 * ARG_COUNT };

extern const embedded_file embedded_suites[];

static const char *built_in(const char *name, bool for_cpu) {
    short_text file;
    snprintf(file.text, sizeof file.text, "%.32s_%s", name, for_cpu ? "cpu" : "gpu");
    for (const embedded_file *suite = embedded_suites; suite->name; suite++) {
        if (!strcasecmp(suite->name, file.text) || !strcasecmp(suite->name, name))
            return suite->text;
    }
    return NULL;
}

bool suite_is_built_in(const char *name) {
    return built_in(name, false);
}

static char *read_text(FILE *in) {
    enum { CHUNK = 1 << 20 };
    char *text = NULL;
    size_t length = 0;
    for (int chunks = 0; chunks < MAX_SUITE_MEGABYTES; chunks++) {
        text = resize(text, length + CHUNK + 1, 1);
        size_t got = fread(text + length, 1, CHUNK, in);
        bool has_nul = memchr(text + length, '\0', got);
        text[length += got] = '\0';
        if (has_nul || ferror(in)) {
            complain("%s", has_nul ? "not plain text; save it as UTF-8" : strerror(errno));
            break;
        }
        if (got < CHUNK)
            return text;
        complain("longer than %d MB, which is the limit", MAX_SUITE_MEGABYTES);
    }
    free(text);
    return NULL;
}

char *suite_read(const char *name, bool for_cpu) {
    const char *known = built_in(name, for_cpu);
    if (known)
        return copy_text(known, strlen(known));
    FILE *in = strcmp(name, "-") ? fopen(name, "r") : stdin;
    if (!in) {
        complain("suite %s: %s (built in: headline, random)", name, strerror(errno));
        return NULL;
    }
    char *text = read_text(in);
    if (in != stdin)
        fclose(in);
    if (!text)
        complain("suite %s: %s", name, complaint());
    return text;
}

/* Cuts a line into words, which end in NULL. Quotes are dropped, as a shell would drop them.
 * Text pasted from a web page brings no-break spaces, which are the last two bytes. */
static bool split_words(char *line, char *words[MAX_WORDS + 1]) {
    static const char separators[] = " \t\f\v\"'\xc2\xa0";
    line[strcspn(line, "#")] = '\0';
    char *rest = NULL;
    for (size_t count = 0; count <= MAX_WORDS; count++) {
        words[count] = strtok_r(count ? NULL : line, separators, &rest);
        if (!words[count])
            return true;
    }
    return complain("more than %d words", MAX_WORDS);
}

static bool read_sweep(char *const *words, sweep *s) {
    static const flag_group groups[] = {{"", argument_flags, ARG_COUNT}, {0}};
    if (words[0] && words[1] && !strcasecmp(words[0], "clave") && !strcasecmp(words[1], "bench"))
        words += 2;
    flag_reader reader = {.groups = groups, .words = words};
    for (int index; (index = flag_next(&reader)) != FLAGS_END;) {
        if (index == FLAG_HELP)
            return complain("unknown flag '--help'");
        if (index == FLAG_BAD ||
            !(index == FLAG_OPERAND ? sweep_add_routines(s, reader.value)
                                    : sweep_set(s, (argument)index, reader.value)))
            return false;
    }
    return s->routine_count > 0 || !words[0] || complain("no routine is named");
}

static bool visit_line(char *line, const sweep *outer, case_visitor *visitor) {
    char *words[MAX_WORDS + 1];
    sweep s = {0};
    bool ok = split_words(line, words) && read_sweep(words, &s) && sweep_each(&s, outer, visitor);
    sweep_release(&s);
    return ok;
}

bool suite_each(const char *text, const sweep *outer, case_visitor *visitor) {
    for (size_t number = 1; *text; number++) {
        if (!strncmp(text, "\xef\xbb\xbf", 3)) /* on any line, where files were joined */
            text += 3;
        size_t length = strcspn(text, "\r\n");
        char *line = copy_text(text, length);
        bool ok = visit_line(line, outer, visitor);
        free(line);
        if (!ok)
            return complain("line %zu: %s", number, complaint());
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
    return true;
}
