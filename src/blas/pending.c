/* Lets level 3 link until the GEMM engine replaces it. */
#include "blas/gemm.h"

__attribute__((weak)) void gemm_run(job *job, const gemm_problem *problem) {
    (void)problem;
    job_check(job, fail(CLAVE_UNSUPPORTED, "", "the GEMM engine is not in yet"));
}
