#include "starpu/naps.h"

#include "base/integers.h"
#include "base/os.h"
#include "starpu/engine.h"
#include "starpu/patience.h"

#include <starpu.h>

/* In nanoseconds. */
enum {
    IDLE_POLL = 5000, /* one that takes longer has moved something */
    LONGEST_MESSAGE_NAP = 400000,
    LONGEST_TASK_NAP = 500000
};
enum { BYTES_A_NANOSECOND = 10, QUIET_FOR_A_NAP = 8 };

static int hook = -1;

/* A tile may travel in hundreds of pieces, and only while both ends poll. So naps are brief while
 * pieces move, and grow with the quiet. They are never left out: over TCP every poll is slow. */
static void nap_between_messages(void) {
    static double woke, worked;
    double now = os_seconds();
    if ((now - woke) * 1e9 > IDLE_POLL)
        worked = now;
    int64_t quiet = (int64_t)((now - worked) * 1e9);
    nap(max64(min64(quiet / QUIET_FOR_A_NAP, LONGEST_MESSAGE_NAP), BRIEF_NAP));
    woke = os_seconds();
}

/* A worker has its next task queued, and can rest for as long as a tile takes to copy. */
static unsigned nap_between_polls(void *unused) {
    (void)unused;
    int worker = starpu_worker_get_id();
    if (worker >= 0 && starpu_worker_get_type(worker) == STARPU_OPENCL_WORKER)
        nap(min64(engine.slot_bytes / BYTES_A_NANOSECOND + 1, LONGEST_TASK_NAP));
    else if (worker >= 0)
        nap_between_messages();
    return 1;
}

void naps_begin(void) {
    hook = starpu_progression_hook_register(nap_between_polls, NULL);
}

void naps_end(void) {
    if (hook >= 0)
        starpu_progression_hook_deregister(hook);
    hook = -1;
}
