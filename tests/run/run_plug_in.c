/* Stands for an extension of Python that is linked to clFFT. */
int clfftTeardown(void);

__attribute__((visibility("default"))) int plug_in(void) {
    return clfftTeardown();
}
