/* Where a posed device differs from the real one behind it. */
#ifndef CLAVE_TESTS_SAFETY_POSE_H
#define CLAVE_TESTS_SAFETY_POSE_H

#include "safety/layer/layer.h"

/* True where the pose has answered a query, with *code set. */
bool posed_device_info(cl_device_info what, size_t size, void *value, size_t *size_out,
                       cl_int *code);

/* Work-items in a group, given what the real device allows. */
size_t posed_max_group(size_t real);

/* What the posed device says to a launch. */
cl_int posed_launch(cl_uint dimensions, const size_t *items, cl_ulong local_bytes);

/* The source itself, or one that fails to build where the posed compiler would refuse it. */
const char *posed_source(const char *source);

#endif
