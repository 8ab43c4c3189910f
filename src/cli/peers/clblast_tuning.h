/* The JSON files that CLBlast's tuners write. On a device that its database lacks, they can double
 * its speed. */
#ifndef CLAVE_CLI_PEERS_CLBLAST_TUNING_H
#define CLAVE_CLI_PEERS_CLBLAST_TUNING_H

#include "cli/measure/library.h"

/* Reads a file, or every clblast_*.json in a folder. */
bool clblast_tuning_add(const char *path);
void clblast_tuning_release(void);

/* Hands all that was read to an open CLBlast. */
bool clblast_tuning_apply(const library *clblast, const bench_device *device);

/* Whether a file was for that precision. */
bool clblast_tuning_covers(clave_precision precision);

#endif
