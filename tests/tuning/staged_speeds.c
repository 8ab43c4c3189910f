/* Preloaded into `clave tune`, this gives each candidate for trsm_cpu a known speed or fault. */
#include <clave.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_trying(const char *values) {
    char text[4096] = "";
    const char *path = getenv("CLAVE_TUNING");
    FILE *file = path && getenv("CLAVE_TUNING_TRIAL") ? fopen(path, "r") : NULL;
    if (!file || !fread(text, 1, sizeof text - 1, file) || fclose(file))
        abort();
    return strstr(text, values);
}

/* The untuned kernel stands in for them all, which saves compiling them. */
static clave_status run_untuned(const clave_call *call, const clave_blas_args *args) {
    clave_status (*run)(const clave_call *, const clave_blas_args *) = NULL;
    *(void **)&run = dlsym(RTLD_NEXT, "clave_blas_run");
    char chosen[4096];
    snprintf(chosen, sizeof chosen, "%s", getenv("CLAVE_TUNING"));
    setenv("CLAVE_TUNING", "off", 1);
    clave_status status = run(call, args);
    setenv("CLAVE_TUNING", chosen, 1);
    return status;
}

clave_status clave_blas_run(const clave_call *call, const clave_blas_args *args) {
    if (is_trying("rows=5 "))
        return CLAVE_OK; /* fast and wrong */
    if (is_trying("rows=8 "))
        abort();
    if (is_trying("rows=6 block=256")) /* fast, and wrong on odd sizes */
        return args->m % 2 ? CLAVE_OK : run_untuned(call, args);
    if (is_trying("rows=6 block=128")) { /* which is tried after all of the winner's neighbours */
        kill(getppid(), SIGINT);
        pause();
    }
    usleep(is_trying("rows=6 block=512") ? 10000 : 40000);
    return run_untuned(call, args);
}
