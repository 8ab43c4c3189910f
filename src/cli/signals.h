/* Ending by a signal: the command stops its work and cleans up, and then the process dies of that
 * signal, which is how a shell knows to end its loop or script too. */
#ifndef CLAVE_CLI_SIGNALS_H
#define CLAVE_CLI_SIGNALS_H

#include <signal.h>

/* The signal that has asked the command to end; else 0. */
extern volatile sig_atomic_t interruption;

/* From here on SIGINT, SIGTERM, SIGHUP and SIGPIPE only set `interruption`, and the command has a
 * few seconds to return. One that is ignored, as under nohup, stays so. */
void signals_catch(void);

/* Undoes that, for a forked child. */
void signals_release(void);

/* Dies of `interruption`, if it is set. main calls it after every command. */
void signals_obey(void);

/* Makes a write past `ulimit -f` fail like any other, where it would kill the process. */
void signals_survive_size_limit(void);

#endif
