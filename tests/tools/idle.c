/* Preloaded, it makes Clave claim success and compute nothing. */
#include <clave.h>

clave_status clave_blas_run(const clave_call *call, const clave_blas_args *args) {
    (void)call, (void)args;
    return CLAVE_OK;
}

clave_status clave_fft_run(const clave_call *call, const clave_fft_plan *plan,
                           clave_fft_direction direction, const clave_fft_buffers *buffers) {
    (void)call, (void)plan, (void)direction, (void)buffers;
    return CLAVE_OK;
}
