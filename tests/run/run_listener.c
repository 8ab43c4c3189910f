/* Says that it is ready, and counts a queued signal until the next higher one comes. */
#include <signal.h>
#include <stdio.h>

int main(void) {
    sigset_t both;
    sigemptyset(&both);
    sigaddset(&both, SIGRTMIN);
    sigaddset(&both, SIGRTMIN + 1);
    sigprocmask(SIG_BLOCK, &both, NULL);
    putchar('r');
    fflush(stdout);
    int count = 0;
    for (int got; (got = sigwaitinfo(&both, NULL)) != SIGRTMIN + 1;)
        count += got == SIGRTMIN;
    return count;
}
