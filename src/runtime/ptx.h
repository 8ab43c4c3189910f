/* NVIDIA's OpenCL compiler targets sm_90 and rejects sm_90a instructions. Kernels therefore hide
 * them behind the comment marker "//@", and the compiled PTX is rewritten and built again. */
#ifndef CLAVE_RUNTIME_PTX_H
#define CLAVE_RUNTIME_PTX_H

#include <stdbool.h>
#include <stddef.h>

/* Whether `size` bytes of PTX hold a marker. */
bool ptx_has_markers(const char *ptx, size_t size);

/* A copy with the markers blanked and the target sm_90a, one byte longer, to be freed. NULL when
 * the target is not sm_90 or memory is short. */
char *ptx_retarget(const char *ptx, size_t size);

#endif
