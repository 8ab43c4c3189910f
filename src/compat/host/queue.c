#include "compat/host/queue.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static process_queue shared;

static void open_queue(void) {
    cl_device_id id = NULL;
    clave_device_info info;
    if (clave_find_device(getenv("CLAVE_DEVICE"), 0, &id) != CLAVE_OK ||
        clave_describe_device(id, &info) != CLAVE_OK) {
        snprintf(shared.failure, sizeof shared.failure, "%s", clave_last_error());
        return;
    }
    cl_device_type type = 0;
    clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    shared.is_cpu = type & CL_DEVICE_TYPE_CPU;
    shared.fp64 = info.fp64;
    cl_int code;
    shared.context = clCreateContext(NULL, 1, &id, NULL, NULL, &code);
    if (shared.context)
        shared.queue = clCreateCommandQueue(shared.context, id, 0, &code);
    if (!shared.queue)
        snprintf(shared.failure, sizeof shared.failure, "%s cannot be opened (OpenCL error %d)",
                 info.name, code);
}

/* PoCL's compiler takes most signals for itself as it starts, and passes only some on. SIGFPE stays
 * the driver's unless the program has a use for it: it keeps kernels that divide by zero alive. */
static void open_queue_keeping_signals(void) {
    struct sigaction programs[NSIG];
    bool known[NSIG];
    for (int number = 1; number < NSIG; number++)
        known[number] = sigaction(number, NULL, &programs[number]) == 0;
    open_queue();
    for (int number = 1; number < NSIG; number++) {
        struct sigaction now;
        if (known[number] && sigaction(number, NULL, &now) == 0 &&
            now.sa_handler != programs[number].sa_handler &&
            (number != SIGFPE || programs[number].sa_handler != SIG_DFL))
            sigaction(number, &programs[number], NULL);
    }
}

const process_queue *the_process_queue(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_queue_keeping_signals);
    return &shared;
}
