/* Starts a program and stands in for it until it ends: whoever signals, stops, kills or waits for
 * this process gets what they would have got from the program itself. */
#ifndef CLAVE_CLI_STAND_IN_H
#define CLAVE_CLI_STAND_IN_H

#include <stdbool.h>

/* Gives the program's status, as waitpid does; false, with errno, if it could not start. This
 * process gives up all its files but stderr and `kept`, so that it holds no pipe open. */
bool stand_in_for(char *const *program, int kept, int *status);

/* Exits with that status, or dies of its signal. */
_Noreturn void end_as(int status);

#endif
