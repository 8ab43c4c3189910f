/* A program that uses clFFT. It says whose it got, and exits with its number of arguments. */
#include <stdio.h>

int clfftTeardown(void);
char *allocator_cache(void);

int main(int argc, char **argv) {
    printf("%s %s\n", clfftTeardown() ? "original" : "clave", argv[argc - 1]);
    return argc - 1 + *allocator_cache();
}
