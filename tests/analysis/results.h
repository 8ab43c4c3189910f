/* Result files with chosen times, for the tests of compare and report. */
#ifndef CLAVE_TESTS_RESULTS_H
#define CLAVE_TESTS_RESULTS_H

#include <stdbool.h>

/* It has the work of a square sgemm of that size. Its samples lie evenly within `noise` of
 * `seconds`, as a share of it: so the quartiles of 21 lie at 10/21 of that. */
typedef struct {
    int size;
    double seconds, noise;
    const char *library; /* NULL is clave */
    const char *status;  /* NULL is ok */
    const char *label, *message;
    const char *words; /* its case, as results spell it; NULL is that sgemm */
    const char *mode;  /* NULL is kernel */
    int samples;       /* 0 is 21 */
    bool unverified;
} test_row;

typedef struct {
    const char *device; /* NULL is "Test GPU" */
    const char *type;   /* NULL is gpu */
    int ranks;          /* 0 is 1 */
    int minute;         /* at which the run began */
} test_machine;

/* The rows end with one of size 0. */
void write_results(const char *path, test_machine machine, const test_row *rows);

#define WRITE_RESULTS(path, ...)                                                                   \
    write_results(path, (test_machine){0}, (test_row[]){__VA_ARGS__, {0}})

#endif
