/* A benchmark, for overhead.sh: tiny_calls ddot|daxpy|dgemv|dgemm|mixed makes a million such calls
 * on 3 elements a side, and prints the sum of their results. */
#include <cblas.h>
#include <stdio.h>
#include <string.h>

enum { CALLS = 1000000, N = 3, KINDS = 4 };

int main(int argc, char **argv) {
    static const char *const names[KINDS + 1] = {"ddot", "daxpy", "dgemv", "dgemm", "mixed"};
    int asked = 0;
    while (asked <= KINDS && (argc != 2 || strcmp(argv[1], names[asked]) != 0))
        asked++;
    if (asked > KINDS)
        return 2;
    const double a[N * N] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    double c[N * N] = {0};
    double sum = 0;
    for (int i = 0; i < CALLS; i++) {
        switch (asked == KINDS ? i % KINDS : asked) {
        case 0: sum += cblas_ddot(N, a, 1, a, 1); break;
        case 1: cblas_daxpy(N, 1, a, 1, c, 1); break;
        case 2: cblas_dgemv(CblasColMajor, CblasNoTrans, N, N, 1, a, N, a, 1, 0, c, 1); break;
        default:
            cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, N, N, N, 1, a, N, a, N, 0, c, N);
        }
        sum += c[0];
    }
    printf("%.17g\n", sum);
}
