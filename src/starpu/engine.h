/* The running StarPU, and this rank's devices in it. Its workers are paused between calls. */
#ifndef CLAVE_STARPU_ENGINE_H
#define CLAVE_STARPU_ENGINE_H

#include "starpu/memory.h"

#include <clave/starpu.h>
#include <stdatomic.h>

enum {
    MAX_DEVICES = 32,
    MAX_FORMS = 256,
    SIDE_QUEUES = 4 /* the most tasks that a worker has under way */
};

typedef struct {
    cl_device_id id;
    cl_context context;
    unsigned node;          /* StarPU's name for its memory */
    uint32_t worker_mask;   /* and for its worker, as a task names it */
    cl_command_queue tasks; /* the worker's own */
    cl_command_queue uploads, downloads;
    cl_command_queue sides[SIDE_QUEUES]; /* all NULL, unless its tasks run side by side */
    unsigned turn;                       /* among those */
    pool slots;
    cl_mem verdicts; /* during Cholesky: the `info` of each diagonal tile */
} engine_device;

/* The least over all ranks, so that all make the same plans. */
typedef struct {
    int64_t devices, device_bytes;
    int64_t tiles[4];  /* that keep a device busy, in s, d, c and z */
    int64_t tile_step; /* a side is a multiple of it, unless tiles must be small */
} common_limits;

typedef struct {
    bool is_running;
    int device_count;
    engine_device devices[MAX_DEVICES];
    pool landings; /* for other ranks' tiles */
    common_limits common;
    bool shares_memory;        /* the devices may work on Clave's tiles where they lie */
    bool tasks_overlap;        /* on a CPU: side by side, or on several devices */
    uint64_t forms[MAX_FORMS]; /* of those that have run */
    int form_count;

    /* Of the present sweep. */
    bool is_in_place;
    atomic_llong slot_bytes;
    atomic_llong bytes_uploaded, bytes_downloaded;
} engine_state;

extern engine_state engine;

/* Else a fault. */
bool engine_is_running(void);

engine_device *device_of_node(unsigned node);

#endif
