/* Platforms and devices, as clFFT-client lists them. */
#ifndef CLAVE_CLI_CLINFO_H
#define CLAVE_CLI_CLINFO_H

#include <clave.h>

/* Prints every device of that type; or, given `only`, that one. */
void print_clinfo(cl_device_type type, cl_device_id only);

#endif
