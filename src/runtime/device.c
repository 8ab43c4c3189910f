/* The table of device states, most recently used first. The oldest falls off the end, which bounds
 * what a program that makes contexts without end leaves behind. */
#include "runtime/device.h"

#include "base/error.h"
#include "base/float_state.h"
#include "runtime/program.h"
#include "runtime/workspace.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TABLE_SIZE = 16 };

static pthread_mutex_t table_lock = PTHREAD_MUTEX_INITIALIZER;
static device_state *table[TABLE_SIZE];

/* The process that is to empty the table when this library is unloaded; none once it exits. */
static _Atomic pid_t keeper;

/* At exit the driver may be gone already, and other threads may still be at work. A handler runs
 * before a library's destructors then, but after them at dlclose. */
static void note_exit(void) {
    keeper = -1;
}

__attribute__((destructor)) static void unload(void) {
    if (keeper == getpid())
        clave_teardown();
}

static void destroy(device_state *device) {
    float_state callers = enter_float_state();
    workspaces_destroy(device);
    programs_destroy(device);
    free(device->choices);
    if (device->verdicts)
        clReleaseMemObject(device->verdicts);
    pthread_cond_destroy(&device->program_built);
    pthread_mutex_destroy(&device->lock);
    clReleaseContext(device->context);
    free(device);
    leave_float_state(callers);
}

static clave_status create(cl_context context, cl_device_id id, device_state **created) {
    device_facts facts;
    clave_status status = read_facts(id, &facts);
    if (status != CLAVE_OK)
        return status;
    device_state *device = malloc(sizeof *device);
    if (!device)
        return fail_host_memory();
    cl_int code = clRetainContext(context);
    if (code != CL_SUCCESS) {
        free(device);
        return fail_opencl(code, "clRetainContext");
    }
    *device = (device_state){.context = context, .id = id, .facts = facts, .users = 1};
    pthread_mutex_init(&device->lock, NULL);
    pthread_cond_init(&device->program_built, NULL);
    log_line("%s takes the %s path", facts.name, path_name(facts.path));
    tuning_fault fault;
    if (!tuning_load((tuned_device){facts.name, facts.family}, &device->tuning, &fault))
        log_line("%s", fault.text);
    if (!keeper && atexit(note_exit) == 0)
        keeper = getpid();
    *created = device;
    return CLAVE_OK;
}

static bool is_for(const device_state *device, cl_context context, cl_device_id id) {
    return device && device->context == context && device->id == id;
}

clave_status device_acquire(cl_context context, cl_device_id id, device_state **device) {
    pthread_mutex_lock(&table_lock);
    size_t at = 0;
    while (at < TABLE_SIZE - 1 && !is_for(table[at], context, id))
        at++;
    device_state *found = table[at];
    device_state *evicted = NULL;
    if (!is_for(found, context, id)) {
        evicted = found;
        clave_status status = create(context, id, &found);
        if (status != CLAVE_OK) {
            pthread_mutex_unlock(&table_lock);
            return status;
        }
    }
    memmove(&table[1], &table[0], at * sizeof *table);
    table[0] = found;
    found->users++;
    pthread_mutex_unlock(&table_lock);
    device_release(evicted);
    *device = found;
    return CLAVE_OK;
}

clave_status device_acquire_for_queue(cl_command_queue queue, device_state **device) {
    if (!queue)
        return fail_opencl(CL_INVALID_COMMAND_QUEUE, "clGetCommandQueueInfo");
    cl_context context = NULL;
    cl_device_id id = NULL;
    cl_int code = clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    if (code == CL_SUCCESS)
        code = clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof id, &id, NULL);
    if (code != CL_SUCCESS)
        return fail_opencl(code, "clGetCommandQueueInfo");
    return device_acquire(context, id, device);
}

void device_release(device_state *device) {
    if (device && --device->users == 0)
        destroy(device);
}

bool device_makes_room(const device_state *device, cl_int code) {
    if (code != CL_MEM_OBJECT_ALLOCATION_FAILURE && code != CL_OUT_OF_RESOURCES &&
        code != CL_OUT_OF_HOST_MEMORY)
        return false;
    bool freed = false;
    pthread_mutex_lock(&table_lock);
    for (size_t i = 0; i < TABLE_SIZE; i++)
        if (table[i] && table[i]->id == device->id)
            freed |= workspaces_drop_idle(table[i]);
    pthread_mutex_unlock(&table_lock);
    return freed;
}

void clave_teardown(void) {
    device_state *dropped[TABLE_SIZE];
    pthread_mutex_lock(&table_lock);
    memcpy(dropped, table, sizeof table);
    memset(table, 0, sizeof table);
    pthread_mutex_unlock(&table_lock);
    for (size_t i = 0; i < TABLE_SIZE; i++)
        device_release(dropped[i]);
}
