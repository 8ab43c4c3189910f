/* Stands for an original libclFFT.so.2. As there, one exported function calls another. */
__attribute__((visibility("default"))) int clfftSetup(const void *setup) {
    (void)setup;
    return 1;
}

__attribute__((visibility("default"))) int clfftTeardown(void) {
    int (*volatile other)(const void *) = clfftSetup;
    return 1 + other(0);
}
