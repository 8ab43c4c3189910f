/* What the old clients share around a measurement: choosing the device, and the outcome. */
#ifndef CLAVE_CLI_CLIENT_H
#define CLAVE_CLI_CLIENT_H

#include "cli/legacy/options.h"
#include "cli/measure/measure.h"

/* The flags --gpu, --cpu and --all, as a table's rows and then from their three values. Gives 0
 * where none is set. */
/* clang-format off */
#define DEVICE_TYPE_FLAGS                                                                          \
    {"--gpu", NULL, "use a GPU", NULL, 'g'},                                                       \
    {"--cpu", NULL, "use a CPU", NULL, 'c'},                                                       \
    {"--all", NULL, "use any kind of device", NULL, 'a'}
/* clang-format on */
bool device_type_of(const option_value switches[3], cl_device_type *type);

enum { ANY_PLATFORM = -1 };

/* The device at `index` among those of that type on the platform. */
bool device_at(int64_t platform, cl_device_type type, int64_t index, cl_device_id *id);

/* Without a warm-up: only the first call, which is checked, comes before the samples. */
measure_settings fixed_settings(int64_t samples, int64_t calls);

/* True for a right result; else complains. A case too large for the device is called `too_large`,
 * the name that the upstream scripts look for. */
bool outcome_is_right(const bench_device *device, const bench_case *c, const measurement *result,
                      const char *too_large);

/* Like %g, but never with "e+", which the upstream scripts misread. */
short_text format_gflops(double flops, double seconds);

/* Prints the complaint on stderr, after `prefix`, and returns `status`. */
int give_up(const char *prefix, int status);

#endif
