/* Stands between OpenCL and both Clave and StarPU: it counts what reaches the driver, by whichever
 * of them, and refuses what a test asks it to. */
#ifndef CLAVE_TESTS_STARPU_WATCH_H
#define CLAVE_TESTS_STARPU_WATCH_H

#include <stdatomic.h>

typedef struct {
    /* Of all devices together, without host memory. */
    atomic_llong bytes_held, most_bytes_held;
    atomic_llong launches, uploads, downloads, bytes_uploaded, bytes_downloaded;
    atomic_llong slots;                   /* buffers that were given their first byte */
    atomic_llong wrappings, unwrappings;  /* buffers over host memory: made and released */
    atomic_llong launches_at_upload[128]; /* by its number, from 0 */
    atomic_int queues_used;               /* by kernels, up to 2 */
    /* Launches while another queue's is under way; and those where either of the two has the widest
     * grid that its kernel has had. */
    atomic_int overlaps, risky_overlaps;

    /* Each is off at 0. */
    atomic_llong failing_slot, failing_wrapping;
    atomic_llong failing_launch, failing_upload, failing_download; /* by the counts above */
    atomic_llong late_launch; /* starts after a tenth of a second */
    atomic_bool refuses_pinning;
    atomic_bool counts_overlaps;    /* for one device */
    atomic_bool copies_host_memory; /* in place of using it, as OpenCL allows */
} watched;

extern watched watch;

/* Clears all but bytes_held. */
void watch_reset(void);

#endif
