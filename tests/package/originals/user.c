/* Uses a function of each original. */
#define CL_TARGET_OPENCL_VERSION 120
#include <clBLAS.h>
#include <clFFT.h>
#include <clblast_c.h>
#include <stdio.h>

int main(void) {
    cl_uint blas[3], fft[3];
    clblasGetVersion(&blas[0], &blas[1], &blas[2]);
    clfftGetVersion(&fft[0], &fft[1], &fft[2]);
    printf("%u.%u %u.%u %d\n", blas[0], blas[1], fft[0], fft[1], CLBlastClearCache());
    return 0;
}
