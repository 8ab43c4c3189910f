/* This process's place among those that mpirun or srun started. They share cases by number and
 * never talk, so the launcher's environment is all that they need of MPI. */
#ifndef CLAVE_CLI_RANKS_H
#define CLAVE_CLI_RANKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int64_t rank, count;
    int64_t local_rank;                         /* among those on this machine */
    const char *rank_variable, *count_variable; /* that said so */
} ranks;

bool ranks_find(ranks *self);

/* Whether case number `number`, counted from 0, falls to this rank. */
bool ranks_owns(const ranks *self, size_t number);

/* Says on stderr how many of `total` cases it takes, and why: the variables may be left over. */
void ranks_announce(const ranks *self, size_t total);

/* "out.json" becomes "out.rank3.json" where there are several ranks; /dev/null stays. To be freed.
 */
char *ranks_path(const ranks *self, const char *path);

/* The way back: "out.rank3.json" gives "out.json". To be freed. */
char *path_without_rank(const char *path);

/* Where the extension of the path's last part starts, else its end. */
size_t stem_length(const char *path);

#endif
