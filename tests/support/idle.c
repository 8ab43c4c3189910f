/* Preloaded, it makes Clave claim success and compute nothing; with IDLE_CRASH, it crashes. */
#include <clave.h>
#include <stdlib.h>

static clave_status do_nothing(void) {
    if (getenv("IDLE_CRASH"))
        abort();
    return CLAVE_OK;
}

clave_status clave_blas_run(const clave_call *call, const clave_blas_args *args) {
    (void)call, (void)args;
    return do_nothing();
}

clave_status clave_fft_run(const clave_call *call, const clave_fft_plan *plan,
                           clave_fft_direction direction, const clave_fft_buffers *buffers) {
    (void)call, (void)plan, (void)direction, (void)buffers;
    return do_nothing();
}
