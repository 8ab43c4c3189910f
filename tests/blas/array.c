#include "array.h"

#include <stdlib.h>

static cl_mem send(clave_precision precision, const double complex *values, int64_t step,
                   int64_t count) {
    size_t bytes = (size_t)count * clave_element_bytes(precision);
    void *data = malloc(bytes);
    for (int64_t i = 0; i < count; i++)
        store(precision, data, i, values[i * step]);
    cl_mem buffer = upload(data, bytes);
    free(data);
    return buffer;
}

cl_mem array_of(clave_precision precision, const double complex *values, int64_t count) {
    return send(precision, values, 1, count);
}

cl_mem array_filled(clave_precision precision, double complex value, int64_t count) {
    return send(precision, &value, 0, count);
}

double complex *array_take(clave_precision precision, cl_mem buffer, int64_t count) {
    size_t bytes = (size_t)count * clave_element_bytes(precision);
    void *data = malloc(bytes);
    download(buffer, data, bytes);
    clReleaseMemObject(buffer);
    double complex *values = malloc((size_t)count * sizeof *values);
    for (int64_t i = 0; i < count; i++)
        values[i] = load(precision, data, i);
    free(data);
    return values;
}
