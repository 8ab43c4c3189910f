#include "cli/legacy/options.h"

#include "cli/commands.h"
#include "cli/complaint.h"
#include "cli/suggestion.h"
#include "cli/text.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FLAGS = 40, FIRST_CODE = UCHAR_MAX + 1 };

bool option_read(const flag *entry, const char *text, option_value *value) {
    value->text = text;
    if (!text || !entry->value)
        return true;
    if (strchr(entry->value, '|'))
        return parse_choice(entry->name, text, entry->value, &value->number);
    if (!strcmp(entry->value, "X"))
        return parse_real(entry->name, text, -1e300, 1e300, &value->real);
    return strcmp(entry->value, "N") != 0 ||
           parse_integer(entry->name, text, 0, INT64_C(1) << 40, &value->number);
}

/* What getopt_long returns for a flag. */
static int code_of(const flag *flags, size_t index) {
    return flags[index].letter ? flags[index].letter : FIRST_CODE + (int)index;
}

static bool refuse_word(const flag *flags, size_t count, const char *word) {
    suggestion near = {.word = word};
    for (size_t i = 0; i < count; i++) {
        if (optopt == code_of(flags, i))
            return complain("%s %s value", flags[i].name, flags[i].value ? "needs a" : "takes no");
        suggest(&near, flags[i].name);
    }
    return optopt ? complain("unknown flag '-%c'", optopt)
                  : complain_unknown("or ambiguous flag", &near);
}

bool boost_parse(const flag *flags, size_t count, int argc, char **argv, option_value *values) {
    struct option names[MOST_FLAGS + 1] = {0};
    char letters[2 * MOST_FLAGS + 2] = "-"; /* plain words come back as code 1 */
    char *end = letters + 1;
    for (size_t i = 0; i < count; i++) {
        names[i] = (struct option){flags[i].name + 2, !!flags[i].value, NULL, code_of(flags, i)};
        if (flags[i].letter)
            end += sprintf(end, flags[i].value ? "%c:" : "%c", flags[i].letter);
        values[i] = (option_value){0};
        option_read(&flags[i], flags[i].fallback, &values[i]);
    }
    opterr = optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters, names, NULL)) != -1;) {
        if (code == '?')
            return refuse_word(flags, count, argv[optind - 1]);
        for (size_t i = 0; i < count; i++) {
            if (code != code_of(flags, i))
                continue;
            if (values[i].given)
                return complain("%s is given twice", flags[i].name);
            values[i].given = true;
            if (!option_read(&flags[i], optarg, &values[i]))
                return false;
        }
    }
    return true;
}

int boost_help(const char *program, const flag *flags, size_t count) {
    printf("Usage: %s [OPTIONS]\n\nTimes Clave, with the flags and output of the original %s.\n",
           program, program);
    flags_print((flag_group[]){{"Options", flags, count}, {0}});
    return EXIT_SUCCESS;
}
