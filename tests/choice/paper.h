/* A device that exists only on paper. BLAS calls on it build and run nothing: they leave a record
 * of the kernels that they chose and the workspace that they held. Any handle is a huge buffer. */
#ifndef CLAVE_TESTS_PAPER_H
#define CLAVE_TESTS_PAPER_H

#include "choice/models.h"
#include "runtime/job.h"
#include "support/device.h"

typedef struct {
    device_state state;     /* its facts and tuning */
    const char *refused;    /* the compiler refuses programs with this among their files; or NULL */
    const char *unlaunched; /* the same, for what the driver refuses to launch */
    bool proofs_fail;       /* every known-answer product is wrong */
    int64_t kernel_group;   /* all that a built kernel is allowed */
    int fail_at; /* the step (a query, a build or an allocation) that fails, from 1; 0 for none */

    /* Of the latest call. A launch is a line: "FILES: CONSTANT=VALUE ... GROUPSxGROUPSxGROUPS of
     * ITEMS". Those that pass the room are only counted. */
    char record[1 << 14];
    int64_t launches, steps, refusals /* that would go on record */;
    size_t peak_bytes;
} paper_device;

extern paper_device paper;

/* Starts afresh with a model that refuses and fails nothing. */
void take_paper(paper_model model);

/* A buffer for each number. */
cl_mem paper_buffer(int number);

/* Runs a classic call, with a buffer for each operand, and tight strides where they are 0. */
clave_status run_on_paper(clave_blas_args args, clave_math math);

#endif
