#include "starpu/engine.h"

#include "base/integers.h"
#include "starpu/faults.h"
#include "starpu/naps.h"
#include "starpu/sizes.h"
#include "starpu/world.h"

#include <starpu_mpi.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LISTED = 64 };

engine_state engine;

/* StarPU numbers either the CPU devices or the others, in the order of their platforms. */
typedef struct {
    bool are_cpus;
    bool is_limited;    /* by the user, in its memory */
    bool side_by_side;  /* their tasks run so, with a workspace each */
    int count, sharers; /* the latter: ranks on each */
    unsigned numbers[MAX_LISTED];
} device_choice;

bool engine_is_running(void) {
    return engine.is_running || fault(CLAVE_BAD_VALUE, "clave_starpu_start must come first");
}

engine_device *device_of_node(unsigned node) {
    engine_device *device = engine.devices;
    while (device->node != node)
        device++;
    return device;
}

static bool is_cpu(cl_device_id id) {
    cl_device_type type = 0;
    clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    return type & CL_DEVICE_TYPE_CPU;
}

static bool fits(cl_device_id id, const char *name, size_t listed) {
    cl_device_id found = NULL;
    for (size_t turn = 0; turn < listed && found != id; turn++)
        clave_find_device(name, turn, &found);
    return found == id;
}

static bool choose_devices(const clave_starpu_options *options, device_choice *choice) {
    const char *name = options->device;
    clave_device_info info;
    cl_device_id all[MAX_LISTED], first = NULL;
    size_t listed = 0;
    if (!clave_succeeds(clave_find_device(name, 0, &first)) ||
        !clave_succeeds(clave_list_devices(all, MAX_LISTED, &listed)) ||
        !clave_succeeds(clave_describe_device(first, &info)))
        return false;
    *choice =
        (device_choice){.are_cpus = is_cpu(first),
                        .is_limited = options->device_bytes || getenv("STARPU_LIMIT_OPENCL_MEM")};
    choice->side_by_side = choice->are_cpus && !choice->is_limited && info.compute_units > 1;
    unsigned fitting[MAX_LISTED], number = 0;
    int count = 0;
    for (size_t i = 0; i < listed && i < MAX_LISTED; i++) {
        if (is_cpu(all[i]) != choice->are_cpus)
            continue;
        if (number < STARPU_MAXOPENCLDEVS && count < MAX_DEVICES && fits(all[i], name, listed))
            fitting[count++] = number;
        number++;
    }
    if (count == 0)
        return fault(CLAVE_UNSUPPORTED, "this StarPU reaches only the first %d devices",
                     STARPU_MAXOPENCLDEVS);
    for (int i = world.local_rank % count; i < count; i += world.local_count)
        choice->numbers[choice->count++] = fitting[i];
    choice->sharers = (int)ceil_div(world.local_count, choice->are_cpus ? 1 : count);
    return true;
}

/* These settings have no place in starpu_conf. All but the first two give way to the user's. */
static void set_variables(const device_choice *choice) {
    bool are_cpus = choice->are_cpus;
    setenv("STARPU_OPENCL_ON_CPUS", are_cpus ? "1" : "0", 1);
    setenv("STARPU_OPENCL_ONLY_ON_CPUS", are_cpus ? "1" : "0", 1);
    setenv("STARPU_SILENT", "1", 0);
    /* It would bind every rank's threads to the same first cores. */
    setenv("STARPU_WORKERS_NOBIND", "1", 0);
    /* It would download sums that are not finished. */
    setenv("STARPU_MINIMUM_CLEAN_BUFFERS", "0", 0);
    if (choice->side_by_side)
        setenv("STARPU_OPENCL_PIPELINE", "4", 0); /* SIDE_QUEUES */
    /* Lets the thread that polls MPI pass through the hook of naps.c now and then. */
    if (are_cpus && world.count > 1) {
        setenv("STARPU_MPI_DRIVER_CALL_FREQUENCY", "4", 0);
        setenv("STARPU_MPI_DRIVER_TASK_FREQUENCY", "1", 0);
    }
}

static bool start_starpu(const device_choice *choice) {
    set_variables(choice);
    struct starpu_conf conf;
    starpu_conf_init(&conf);
    conf.precedence_over_environment_variables = 1;
    conf.sched_policy_name = "prio";
    conf.catch_signals = 0;
    /* That worker is the polling thread itself, and gets no task. */
    conf.ncpus = world.count > 1 && getenv("STARPU_MPI_DRIVER_CALL_FREQUENCY");
    conf.ncuda = 0;
    conf.nopencl = choice->count;
    conf.use_explicit_workers_opencl_gpuid = 1;
    memcpy(conf.workers_opencl_gpuid, choice->numbers, (size_t)choice->count * sizeof(unsigned));
    int code = world.count > 1 ? starpu_mpi_init_conf(NULL, NULL, 0, world.tiles, &conf)
                               : starpu_init(&conf);
    return code == 0 || fault(CLAVE_UNSUPPORTED, "StarPU does not start: %s", strerror(-code));
}

/* On its first run StarPU measures the bus, and writes files that others must not read meanwhile.
 */
static bool start_in_turn(const device_choice *choice) {
    bool has_started = world.local_rank == 0 && start_starpu(choice);
    machine_sum(0);
    return world.local_rank == 0 ? has_started : start_starpu(choice);
}

static bool open_device(engine_device *device, int worker, bool side_by_side) {
    *device = (engine_device){.node = starpu_worker_get_memory_node((unsigned)worker),
                              .worker_mask = UINT32_C(1) << worker};
    starpu_opencl_get_device(starpu_worker_get_devid(worker), &device->id);
    starpu_opencl_get_context(starpu_worker_get_devid(worker), &device->context);
    starpu_opencl_get_queue(starpu_worker_get_devid(worker), &device->tasks);
    cl_int code = CL_SUCCESS;
    device->uploads = clCreateCommandQueue(device->context, device->id, 0, &code);
    if (code == CL_SUCCESS)
        device->downloads = clCreateCommandQueue(device->context, device->id, 0, &code);
    for (int i = 0; side_by_side && code == CL_SUCCESS && i < SIDE_QUEUES; i++)
        device->sides[i] = clCreateCommandQueue(device->context, device->id, 0, &code);
    pool_begin(&device->slots, device->uploads, false);
    return opencl_succeeds(code, "clCreateCommandQueue");
}

/* StarPU's own figure is nine tenths of the device's memory, or STARPU_LIMIT_OPENCL_MEM. A CPU
 * device's memory is the host's, most of which the matrices need. */
static int64_t allowed_bytes(const engine_device *device, const device_choice *choice,
                             int64_t asked) {
    int64_t total = starpu_memory_get_total(device->node);
    if (choice->is_limited)
        return asked ? min64(asked, total) : total;
    return total / max64((int64_t)choice->sharers * (choice->are_cpus ? 3 * choice->count : 1), 1);
}

static void open_devices(const device_choice *choice, int64_t asked_bytes) {
    int workers[MAX_DEVICES];
    int count = (int)starpu_worker_get_ids_by_type(STARPU_OPENCL_WORKER, workers, MAX_DEVICES);
    if (count <= 0)
        fault(CLAVE_UNSUPPORTED, "StarPU has no OpenCL worker");
    common_limits *common = &engine.common;
    *common =
        (common_limits){count, INT64_MAX, {INT64_MAX, INT64_MAX, INT64_MAX, INT64_MAX}, INT64_MAX};
    engine.shares_memory = choice->are_cpus && !choice->is_limited;
    engine.tasks_overlap = choice->side_by_side || (choice->are_cpus && count > 1);
    while (engine.device_count < count) {
        engine_device *device = &engine.devices[engine.device_count];
        if (!open_device(device, workers[engine.device_count++], choice->side_by_side))
            return;
        common->device_bytes =
            min64(common->device_bytes, allowed_bytes(device, choice, asked_bytes));
        limit_tiles_by_profile(device->id, common);
        engine.shares_memory = engine.shares_memory && works_on_host_memory(device->uploads);
    }
    pool_begin(&engine.landings, engine.devices[0].uploads, true);
}

static void release_queue(cl_command_queue queue) {
    if (queue)
        clReleaseCommandQueue(queue);
}

static void shut_down(void) {
    pool_empty(&engine.landings);
    for (engine_device *device = engine.devices; engine.device_count--; device++) {
        pool_empty(&device->slots);
        release_queue(device->uploads);
        release_queue(device->downloads);
        for (int i = 0; i < SIDE_QUEUES; i++)
            release_queue(device->sides[i]);
    }
    memset(&engine, 0, sizeof engine);
    clave_teardown();
    naps_end();
    if (world.count > 1)
        starpu_mpi_shutdown();
    else
        starpu_shutdown();
}

static bool check_options(const clave_starpu_options *options) {
    return RESERVED_IS_ZERO("the options", *options) &&
           (options->device_bytes >= 0 || fault(CLAVE_BAD_VALUE, "device_bytes is negative")) &&
           (!starpu_is_initialized() || fault(CLAVE_BAD_VALUE, "StarPU is running already"));
}

/* StarPU would abort. It takes the first of these variables that is set. */
static bool can_keep_notes(void) {
    static const char *const names[] = {"STARPU_PERF_MODEL_DIR", "XDG_CACHE_HOME", "STARPU_HOME",
                                        "HOME"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *base = getenv(names[i]);
        if (!base)
            continue;
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s/%s", base, i > 0 ? ".starpu/" : "");
        os_make_folders_of(folder, true);
        return access(folder, W_OK) == 0 ||
               fault(CLAVE_UNSUPPORTED, "StarPU cannot write to %s: name a folder in %s", folder,
                     names[0]);
    }
    return true;
}

static bool start(const clave_starpu_options *options) {
    device_choice choice = {0};
    bool is_ready = check_options(options) && choose_devices(options, &choice) && can_keep_notes();
    if (!world_agrees(0) || !is_ready)
        return false;
    bool has_started = start_in_turn(&choice);
    if (!world_agrees(0)) {
        if (has_started) /* shutting down would wait for the ranks that have not */
            starpu_pause();
        return false;
    }
    open_devices(&choice, options->device_bytes);
    if (!world_agrees(0)) {
        shut_down();
        return false;
    }
    world_least(&engine.common.devices, sizeof engine.common / sizeof(int64_t));
    if (choice.are_cpus)
        naps_begin();
    starpu_pause();
    return true;
}

clave_status clave_starpu_start(const clave_starpu_options *options) {
    if (engine.is_running) {
        fault(CLAVE_BAD_VALUE, "StarPU is running already");
        return faults_report(__func__);
    }
    world_join();
    engine.is_running = start(options ? options : &(clave_starpu_options){0});
    if (!engine.is_running)
        world_leave();
    return faults_report(__func__);
}

void clave_starpu_stop(void) {
    if (!engine.is_running)
        return;
    starpu_resume();
    shut_down();
    world_leave();
}

size_t clave_starpu_devices(cl_device_id *devices, size_t room) {
    for (size_t i = 0; devices && i < room && i < (size_t)engine.device_count; i++)
        devices[i] = engine.devices[i].id;
    return (size_t)engine.device_count;
}
