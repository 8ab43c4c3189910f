/* The device's roofline, measured with small kernels that do nothing but multiply, or copy. */
#ifndef CLAVE_CLI_ROOFLINE_H
#define CLAVE_CLI_ROOFLINE_H

#include "cli/device.h"

/* 0 for what the device lacks, or where a probe failed. */
typedef struct {
    double half_gflops, single_gflops, double_gflops;
    double gbs;
} roofline;

roofline roofline_measure(const bench_device *device);

/* Adds peak_gflops and peak_gbs to a result file's "machine". */
void roofline_describe(const roofline *peaks, json_t *machine);

#endif
