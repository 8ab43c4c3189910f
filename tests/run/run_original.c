/* Stands for an original libclFFT.so.2, which `clave run` must displace. */
__attribute__((visibility("default"))) int clfftTeardown(void) {
    return 1;
}
