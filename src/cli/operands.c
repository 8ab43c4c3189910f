#include "cli/operands.h"

#include "cli/complaint.h"

#include <stdlib.h>

int with_operands(const command *self, char **words, operand_action *action) {
    const char **values = allocate(self->groups->count, sizeof *values);
    for (size_t i = 0; i < self->groups->count; i++)
        values[i] = self->groups->flags[i].fallback;
    const char **operands = NULL;
    size_t count = 0;
    flag_reader reader = {.groups = self->groups, .words = words};
    int index = flag_next(&reader);
    for (; index >= 0 || index == FLAG_OPERAND; index = flag_next(&reader)) {
        if (index >= 0) {
            values[index] = reader.value ? reader.value : "";
            continue;
        }
        operands = resize(operands, count + 1, sizeof *operands);
        operands[count++] = reader.value;
    }
    int status = index == FLAGS_END   ? action(values, operands, count)
                 : index == FLAG_HELP ? command_help(self)
                                      : refuse();
    free(operands);
    free(values);
    return status;
}
