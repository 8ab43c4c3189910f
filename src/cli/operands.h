/* For commands that take some files and one table of flags, in any order. */
#ifndef CLAVE_CLI_OPERANDS_H
#define CLAVE_CLI_OPERANDS_H

#include "cli/commands.h"

/* `values` has each flag's last value, else its default, else NULL; a switch that is given has "".
 * Gives the exit status. */
typedef int operand_action(const char *const *values, const char *const *operands, size_t count);

/* Sorts the words, answers --help and refuses bad flags; otherwise runs the action. */
int with_operands(const command *self, char **words, operand_action *action);

#endif
