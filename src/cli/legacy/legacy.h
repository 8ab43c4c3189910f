/* The benchmark clients of clBLAS, clFFT and CLBlast (docs/legacy-clients.md). Each is a parser and
 * a printer around the measuring core, and gives the exit status. */
#ifndef CLAVE_CLI_LEGACY_H
#define CLAVE_CLI_LEGACY_H

typedef int legacy_client(int argc, char **argv);

/* The client that a program of this path stands for, or NULL. */
legacy_client *legacy_client_named(const char *path);

legacy_client clblas_client, perf_wrapper, clfft_client, clblast_client;

#define CLBLAST_PREFIX "clblast_client_x"

#endif
