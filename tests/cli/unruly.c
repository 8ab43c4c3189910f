/* A CBLAS whose saxpy misbehaves in a way that the vector's length picks. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { CRASHES = 2, HANGS, PRINTS, EXITS, ERRS, OVERRUNS, CRASHES_LATE, INTERRUPTS, KILLS };

void cblas_sgemm(void) {
}

void cblas_saxpy(int n, float alpha, const float *x, int incx, float *y, int incy) {
    static int calls;
    for (long i = 0; i < n; i++)
        y[i * incy] += alpha * x[i * incx];
    if (n == CRASHES || (n == CRASHES_LATE && ++calls > 3))
        abort();
    if (n == INTERRUPTS || n == KILLS)
        kill(getppid(), n == KILLS ? SIGKILL : SIGINT);
    if (n == HANGS || n == INTERRUPTS || n == KILLS)
        sleep(1000);
    if (n == PRINTS) {
        dprintf(STDOUT_FILENO, "chatter\n");
        dprintf(STDERR_FILENO, "chatter\n");
    }
    if (n == EXITS)
        _exit(0);
    if (n == ERRS || n == OVERRUNS)
        y[n == ERRS ? 3 : n] *= 1.001F;
}
