/* StarPU's threads poll without rest, and would each take a core from a CPU device. */
#ifndef CLAVE_STARPU_NAPS_H
#define CLAVE_STARPU_NAPS_H

/* While StarPU runs, these make them sleep between polls, and stop that. */
void naps_begin(void);
void naps_end(void);

#endif
