/* This process's place among those that mpirun or srun started. They share cases by number and
 * never talk, so the launcher's environment is all that they need of MPI. */
#ifndef CLAVE_CLI_RANKS_H
#define CLAVE_CLI_RANKS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t rank, count;
    int64_t local_rank; /* among those on this machine */
} ranks;

bool ranks_find(ranks *self);

/* "out.json" becomes "out.rank3.json" where there are several ranks. To be freed. */
char *ranks_path(const ranks *self, const char *path);

#endif
