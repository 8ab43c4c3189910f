/* On paper, every kernel gives its known answer, or none does. */
#include "blas/gemm/proof.h"
#include "choice/paper.h"

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's name */
__typeof__(gemm_is_proven) __wrap_gemm_is_proven;

bool __wrap_gemm_is_proven(job *job, kernel *kernel, const program_spec *spec,
                           const gemm_product *product, const gemm_candidate *candidate) {
    (void)job, (void)kernel, (void)spec, (void)product, (void)candidate;
    return !paper.proofs_fail;
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
