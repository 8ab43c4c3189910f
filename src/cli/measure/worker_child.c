/* The worker's own side. Its input is the channel and its output the pipe of progress, so it moves
 * both out of the peers' reach. */
#include "base/error.h"
#include "cli/cases/suite.h"
#include "cli/complaint.h"
#include "cli/measure/library.h"
#include "cli/measure/worker_messages.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static request job;
static int channel, progress, real_stderr, nowhere;

/* Peers' prints go nowhere, unless CLAVE_LOG asks for them. */
static int peers_output(void) {
    return log_wanted() ? real_stderr : nowhere;
}

static void note_place(int place) {
    bool is_peer = place >= 0 && job.results[place].library != &clave_library;
    dup2(is_peer ? peers_output() : real_stderr, STDERR_FILENO);
    os_write(progress, &(unsigned char){(unsigned char)(place + 1)}, 1);
}

/* Without the peers' exit handlers, some of which crash. */
static _Noreturn void leave(void) {
    _Exit(EXIT_SUCCESS);
}

static void receive(void *data, size_t bytes) {
    if (!os_read(channel, data, bytes))
        leave();
}

static void answer(const void *data, size_t bytes) {
    if (!os_send(channel, data, bytes))
        leave();
}

/* To be freed; or NULL, if that was sent. */
static char *receive_text(void) {
    size_t size;
    receive(&size, sizeof size);
    char *text = size ? allocate(size, 1) : NULL;
    receive(text, size);
    return text;
}

/* A library keeps the texts with which it is opened. */
static library *receive_library(void) {
    char *name = receive_text();
    char *files = receive_text();
    char *settings = receive_text();
    library *self = strcmp(name, clave_library.name) ? library_named(name) : &clave_library;
    free(name);
    if (self->state == LIBRARY_CLOSED) {
        self->files = files;
        self->settings = settings;
    } else {
        free(files);
        free(settings);
    }
    return self;
}

static bool measure_case(const bench_case *c, void *device) {
    measure(device, c, &job.settings, job.results, job.count);
    return true;
}

static void serve(bench_device *device) {
    receive(&job, sizeof job);
    for (size_t i = 0; i < job.count; i++)
        job.results[i].library = receive_library();
    if (job.settings.fresh)
        clave_teardown();
    job.settings.watch = note_place;
    case_visitor visitor = {.visit = measure_case, .context = device};
    if (!suite_each(job.words.text, NULL, &visitor) || visitor.count != 1) {
        complain("the worker cannot take '%s' for one case: %s", job.words.text, complaint());
        _Exit(refuse());
    }
    answer(job.results, job.count * sizeof *job.results);
    for (measurement *result = job.results; result < job.results + job.count; result++) {
        answer(result->samples, result->sample_count * sizeof(double));
        measurement_release(result);
    }
}

static bool open_device(worker *w) {
    /* Left free, PoCL's threads often wake on one core. It pins them to the first cores, though, so
     * only where all are ours; and it aborts where it is told to run more threads than those. */
    bool is_told = getenv("POCL_MAX_PTHREAD_COUNT") || getenv("POCL_CPU_MAX_CU_COUNT");
    if (w->has_machine && !is_told && os_can_pin_to_every_core())
        setenv("POCL_AFFINITY", "1", 0);
    cl_device_id id = NULL;
    if (!device_find(w->selector, w->local_rank, &id) || !device_open(id, w->profiling, &w->device))
        return false;
    if (w->wants_roofline)
        w->peaks = roofline_measure(&w->device);
    snprintf(w->device_type, sizeof w->device_type, "%s", w->device.type);
    snprintf(w->kernels, sizeof w->kernels, "%s", w->device.info.kernels);
    return true;
}

void worker_serve(void) {
    os_begin_worker();
    channel = os_duplicate(STDIN_FILENO);
    progress = os_duplicate(STDOUT_FILENO);
    real_stderr = os_duplicate(STDERR_FILENO);
    nowhere = os_open(OS_NOWHERE, OS_WRITE);
    dup2(os_open(OS_NOWHERE, OS_READ_PLAIN), STDIN_FILENO);
    dup2(peers_output(), STDOUT_FILENO);
    static greeting hello;
    receive(&hello.found, sizeof hello.found);
    hello.found.selector = receive_text();
    hello.ok = open_device(&hello.found);
    snprintf(hello.failure, sizeof hello.failure, "%s", complaint());
    answer(&hello, sizeof hello);
    while (hello.ok)
        serve(&hello.found.device);
    leave();
}
