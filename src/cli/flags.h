/* A command's flags as tables, from which come the parsing, the suggestions and the help. */
#ifndef CLAVE_CLI_FLAGS_H
#define CLAVE_CLI_FLAGS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;  /* "--json", or "-m" */
    const char *value; /* its value's name ("FILE") or choices ("col|row"); NULL for a switch */
    const char *help;
    const char *fallback; /* the default, as it would be typed; or NULL */
    char letter;          /* a short form of a long name, or 0 */
} flag;

/* One heading of the help. An array of these ends with an empty one. */
typedef struct {
    const char *title;
    const flag *flags;
    size_t count;
} flag_group;

enum { FLAGS_END = -1, FLAG_OPERAND = -2, FLAG_HELP = -3, FLAG_BAD = -4 };

/* Walks over words that end in NULL: flag_reader reader = {.groups = groups, .words = argv + 1}. */
typedef struct {
    const flag_group *groups;
    char *const *words;
    const flag *table;  /* the `flags` of the latest flag's group */
    const char *value;  /* of the latest flag, or the latest operand */
    bool only_operands; /* "--" has been seen */
} flag_reader;

/* The next flag's index in its table; FLAG_OPERAND for a plain word; FLAG_HELP; FLAGS_END; or
 * FLAG_BAD with a complaint. Takes "--name v", "--name=v", "-x v" and "-x4", in any letter case.
 * Names are never abbreviated, so that a script keeps its meaning when flags are added. */
int flag_next(flag_reader *reader);

#endif
