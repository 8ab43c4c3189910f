#include "cli/flags.h"

#include "cli/complaint.h"
#include "cli/suggestion.h"
#include "cli/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char *bare(const char *name) {
    return name + strspn(name, "-");
}

static int find_name(flag_reader *reader, const char *name) {
    for (const flag_group *group = reader->groups; group->flags; group++) {
        reader->table = group->flags;
        for (size_t i = 0; i < group->count; i++) {
            const flag *entry = &group->flags[i];
            bool by_letter = *name && !name[1] && tolower((unsigned char)*name) == entry->letter;
            if (by_letter || !strcasecmp(name, bare(entry->name)))
                return (int)i;
        }
    }
    return !strcasecmp(name, "help") || !strcasecmp(name, "h") ? FLAG_HELP : FLAG_BAD;
}

static int unknown_flag(const flag_reader *reader, const char *word) {
    suggestion near = {.word = bare(word)};
    suggest(&near, "help");
    const char *best = near.best ? "--help" : NULL;
    for (const flag_group *group = reader->groups; group->flags; group++) {
        for (const flag *entry = group->flags; entry < group->flags + group->count; entry++) {
            suggest(&near, bare(entry->name));
            if (near.best == bare(entry->name))
                best = entry->name;
        }
    }
    complain_unknown("flag", &(suggestion){.word = word, .best = best});
    return FLAG_BAD;
}

/* Finds the flag that `word` starts with, and a value that is joined to it. */
static int split_flag(flag_reader *reader, const char *word) {
    char name[64];
    size_t length = strcspn(word, "=");
    snprintf(name, sizeof name, "%.*s", (int)(length < sizeof name ? length : sizeof name), word);
    reader->value = word[length] ? word + length + 1 : NULL;
    make_plain(name);
    int index = find_name(reader, bare(name));
    if (index == FLAG_BAD && word[0] == '-' && word[1] != '-' &&
        (isdigit((unsigned char)word[2]) || (word[2] && (!word[3] || word[3] == ',')))) {
        reader->value = word + 2;
        index = find_name(reader, (char[]){word[1], '\0'});
    }
    return index == FLAG_BAD ? unknown_flag(reader, name) : index;
}

/* Its dashes may be a word processor's. A negative number is no flag. */
static bool is_flag(const char *word) {
    char start[8];
    snprintf(start, sizeof start, "%.7s", word);
    make_plain(start);
    return start[0] == '-' && start[1] && !isdigit((unsigned char)start[1]) && start[1] != '.';
}

int flag_next(flag_reader *reader) {
    if (!reader->only_operands && *reader->words && !strcmp(*reader->words, "--")) {
        reader->only_operands = true;
        reader->words++;
    }
    if (!*reader->words)
        return FLAGS_END;
    const char *word = reader->value = *reader->words++;
    if (reader->only_operands || !is_flag(word))
        return FLAG_OPERAND;
    int index = split_flag(reader, word);
    if (index < 0)
        return index;
    const flag *found = &reader->table[index];
    if (found->value && !reader->value && *reader->words && strncmp(*reader->words, "--", 2) != 0)
        reader->value = *reader->words++;
    if (!found->value == !reader->value)
        return index;
    complain("%s %s value", found->name, found->value ? "needs a" : "takes no");
    return FLAG_BAD;
}
