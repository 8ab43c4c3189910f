/* What every Clave call shares: statuses, precisions, and where the work is enqueued.
 * Zero-initialise every structure: zero is each field's default, and reserved ones must be zero. */
#ifndef CLAVE_CORE_H
#define CLAVE_CORE_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined _WIN32
#define CLAVE_API __attribute__((visibility("default")))
#elif defined CLAVE_BUILDING
#define CLAVE_API __declspec(dllexport)
#else
#define CLAVE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    CLAVE_OK = 0,
    CLAVE_BAD_VALUE = 1,    /* an option, a pointer or a precision that makes no sense */
    CLAVE_BAD_SIZE = 2,     /* a negative size, or operands whose sizes disagree */
    CLAVE_BAD_STRIDE = 3,   /* a short leading dimension, or outputs that would overlap */
    CLAVE_BAD_BUFFER = 4,   /* no buffer, or one of another context */
    CLAVE_SHORT_BUFFER = 5, /* the operand reaches outside its buffer */
    CLAVE_UNSUPPORTED = 6,  /* the device cannot: double without fp64, say */
    CLAVE_NO_MEMORY = 7,    /* on the host or on the device */
    CLAVE_BUILD_FAILED = 8, /* the driver refused a kernel; the message holds its log */
    CLAVE_OPENCL_FAILED = 9 /* an OpenCL call failed: a bad queue or wait list, say */
} clave_status;

/* How elements are stored. Half is a storage type: sums are made in float. The last three are for
 * clave_matmul and for pivots, and BLAS's routines refuse them. */
typedef enum {
    CLAVE_HALF = 'h',
    CLAVE_SINGLE = 's',
    CLAVE_DOUBLE = 'd',
    CLAVE_COMPLEX_SINGLE = 'c',
    CLAVE_COMPLEX_DOUBLE = 'z',
    CLAVE_BFLOAT = 'b',
    CLAVE_INT8 = 'o', /* an octet */
    CLAVE_INT32 = 'i'
} clave_precision;

typedef enum {
    CLAVE_MATH_IEEE = 0,     /* every product and sum in the stated precision */
    CLAVE_MATH_SPLIT = 1,    /* single-precision GEMM may use split products on tensor cores */
    CLAVE_MATH_EMULATED = 2, /* double-precision GEMM runs on int8, wherever its guard allows */
    CLAVE_MATH_AUTO = 3 /* either, where it is as accurate and the device's profile says faster */
} clave_math;

/* Where a call runs. It enqueues its kernels and returns without waiting for the device. */
typedef struct {
    cl_command_queue queue;
    cl_uint wait_count;
    const cl_event *wait_list;
    cl_event *event;       /* optional: receives an event that completes with the whole call */
    cl_event *first_event; /* optional: receives the first kernel's event, for profiling */
    clave_math math;
    int64_t side_by_side; /* a hint: so many calls are kept running at once, on as many queues */
    int64_t reserved[3];
} clave_call;

typedef struct {
    char name[128];
    char driver[128];
    const char *kernels; /* the path that Clave takes there: "portable", "cpu" or "nvidia" */
    bool fp64;
    int compute_units;
    int64_t local_bytes; /* local memory that this path's kernels may use */
    char family[40];     /* whose profile it gets, as in "gpu nvidia sm_86" */
    int64_t reserved[3];
} clave_device_info;

/* "MAJOR.MINOR.PATCH". */
CLAVE_API const char *clave_version(void);

/* Bytes in one element, or 0 for a value that is no precision. */
CLAVE_API size_t clave_element_bytes(clave_precision precision);

/* This thread's latest failure: in words; the argument at fault ("A", "x", "m"; "" for none);
 * and the OpenCL error behind it (CL_SUCCESS for none). Valid until the thread's next failure. */
CLAVE_API const char *clave_last_error(void);
CLAVE_API const char *clave_last_operand(void);
CLAVE_API cl_int clave_last_opencl_error(void);

/* The devices of every platform, in the order of `clave devices`: counts them all, and stores as
 * many as there is room for. With none, CLAVE_UNSUPPORTED, and the message gives the likely cause.
 */
CLAVE_API clave_status clave_list_devices(cl_device_id *devices, size_t room, size_t *count);

/* A device by its index in that list, or by part of its name, of its platform's name or of its type
 * ("gpu", "cpu", "accelerator"), in any case. NULL or "" means a GPU, else any device. Of several
 * that fit, `turn` picks one in rotation: 0 the first. */
CLAVE_API clave_status clave_find_device(const char *name, size_t turn, cl_device_id *device);

CLAVE_API clave_status clave_describe_device(cl_device_id device, clave_device_info *info);

/* The verdicts of the guard of emulated products. */
typedef struct {
    int64_t emulated;
    int64_t refused;               /* for their data, and so computed natively */
    int least_moduli, most_moduli; /* that the emulated ones took */
    int64_t reserved[4];
} clave_emulation_report;

/* Waits for the queue, and gives the verdicts on its device and context since the last report. */
CLAVE_API clave_status clave_take_emulation_report(cl_command_queue queue,
                                                   clave_emulation_report *report);

/* Releases the programs, workspace and contexts that Clave holds. Optional, and safe at any time:
 * what a running call or a live FFT plan uses goes when that ends, and later calls start anew. */
CLAVE_API void clave_teardown(void);

#ifdef __cplusplus
}
#endif
#endif
