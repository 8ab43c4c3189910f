/* Stands under the names of the system's BLAS, so that a machine seems to have none. It holds only
 * what the reference testers need beside CBLAS. */
int RowMajorStrg;

__attribute__((weak)) void cblas_cscal(int n, const void *alpha, void *x, int incx);

void cscal_(const int *n, const void *alpha, void *x, const int *incx) {
    cblas_cscal(*n, alpha, x, *incx);
}
