/* Preloaded into `clave tune`, this gives each candidate for trsm_cpu a known speed or fault, by
 * the plot that $STAGE names. Time passes on a clock of its own, so the machine's load plays no
 * part. */
#include <clave.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static long long staged;          /* nanoseconds; the clock is the real one until the first call */
static long long pace = 20000000; /* of a call of the leader's */

__attribute__((visibility("default"))) int clock_gettime(clockid_t clock, struct timespec *time) {
    if (staged && clock == CLOCK_MONOTONIC) {
        *time = (struct timespec){staged / 1000000000, staged % 1000000000};
        return 0;
    }
    int (*real)(clockid_t, struct timespec *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "clock_gettime");
    return real(clock, time);
}

static bool stage_has(const char *word) {
    const char *stage = getenv("STAGE");
    return stage && strstr(stage, word);
}

/* Each timing begins with this. On a busy machine, each meets another load. */
void clave_teardown(void) {
    static unsigned seed = 1;
    if (stage_has("busy"))
        pace = 20000000 + rand_r(&seed) % 20000000;
}

static bool is_trying(const clave_blas_args *args, const char *values) {
    char text[4096] = "";
    const char *path = getenv("CLAVE_TUNING");
    FILE *file = path && getenv("CLAVE_TUNING_TRIAL") ? fopen(path, "r") : NULL;
    if (!file || !fread(text, 1, sizeof text - 1, file) || fclose(file))
        abort();
    char entry[64];
    snprintf(entry, sizeof entry, "trsm_cpu %c %s", args->precision, values);
    return strstr(text, entry);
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

/* $MEANWHILE is a command that runs once, in the middle of the search of process $TUNER. */
static void let_others_act(void) {
    const char *command = getenv("MEANWHILE");
    char own[512];
    snprintf(own, sizeof own, "TUNER=%d; %s", (int)getppid(), command ? command : "true");
    unsetenv("MEANWHILE");
    if (command && system(own) != 0)
        abort();
}

clave_status clave_blas_run(const clave_call *call, const clave_blas_args *args) {
    if (stage_has("faults")) {
        if (is_trying(args, "rows=8 "))
            abort();
        /* Fast, and wrong: always, or on odd sizes. */
        if (is_trying(args, "rows=5 ") || is_trying(args, "rows=6 block=256")) {
            staged += pace / 10;
            return is_trying(args, "rows=5 ") || args->m % 2 ? CLAVE_OK : run_untuned(call, args);
        }
    }
    if (is_trying(args, "rows=6 block=256"))
        let_others_act();
    /* This is tried after all of the neighbours of rows=6 block=512. */
    const char *signal_number = getenv("SIGNAL");
    if (signal_number && is_trying(args, "rows=6 block=128")) {
        kill(getppid(), (int)strtol(signal_number, NULL, 10));
        pause();
    }
    int percent = 100;
    if (stage_has("gain") && is_trying(args, "rows=6 block=512"))
        percent = stage_has("tiny") ? 99 : stage_has("small") ? 96 : 40;
    if (stage_has("twice") && is_trying(args, "rows=4 block=256"))
        percent = 20;
    staged += pace * percent / 100;
    return run_untuned(call, args);
}
