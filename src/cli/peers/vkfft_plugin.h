/* VkFFT is a header, so it is built into a plug-in with this interface. Statuses are VkFFT's. */
#ifndef CLAVE_CLI_PEERS_VKFFT_PLUGIN_H
#define CLAVE_CLI_PEERS_VKFFT_PLUGIN_H

#include <clave/fft.h>

/* Major * 10000 + minor * 100 + patch. */
CLAVE_API int clave_vkfft_version(void);

/* The problem is complete, and its first axis is packed. `bytes` are those of the two buffers. */
CLAVE_API int clave_vkfft_create(cl_context context, cl_device_id device,
                                 const clave_fft_problem *problem, clave_fft_direction direction,
                                 const size_t bytes[2], void **plan);
CLAVE_API int clave_vkfft_run(void *plan, cl_command_queue queue, cl_mem input, cl_mem output);
CLAVE_API void clave_vkfft_destroy(void *plan);

#endif
