/* Result files with chosen times, for the tests of compare and report. */
#ifndef CLAVE_TESTS_RESULTS_H
#define CLAVE_TESTS_RESULTS_H

/* A square sgemm. Its samples lie evenly within `noise` of `seconds`, as a share of it. */
typedef struct {
    int size;
    double seconds, noise;
    const char *library; /* NULL is clave */
    const char *status;  /* NULL is ok */
    const char *label;
    int samples; /* 0 is 21 */
} test_row;

/* The rows end with one of size 0. */
void write_results(const char *path, const char *device_name, int ranks, const test_row *rows);

#define WRITE_RESULTS(path, ...) write_results(path, "Test GPU", 1, (test_row[]){__VA_ARGS__, {0}})

#endif
