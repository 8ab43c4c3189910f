/* The launcher's way to gemm_cpu.cl. */
#ifndef CLAVE_BLAS_GEMM_CPU_H
#define CLAVE_BLAS_GEMM_CPU_H

#include "blas/gemm/product.h"

void gemm_cpu_define(program_spec *spec, const job *job, const gemm_product *product);

/* As gemm_launch. */
bool gemm_cpu_launch(job *job, kernel *kernel, const gemm_product *product);

/* How many tasks keep the cores busy, and are worth waking them for. */
int64_t gemm_cpu_tasks(const device_facts *facts, const gemm_product *product);

/* That take those tasks from a counter: twice as many as cores, since one may be dealt two. */
int64_t gemm_cpu_groups(const device_facts *facts, int64_t tasks);

#endif
