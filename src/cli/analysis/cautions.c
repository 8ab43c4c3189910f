#include "cli/analysis/cautions.h"

#include "cli/analysis/sources.h"
#include "cli/results/groups.h"

#include <stdio.h>
#include <string.h>

static void warn_of_unverified(const char *side, const json_t *rows) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        count += is_unverified(json_array_get(rows, i));
    if (count)
        fprintf(stderr,
                "clave: warning: %zu of %s's %zu results %s not verified (--no-verify): a call "
                "that computes nothing would look fast\n",
                count, side, json_array_size(rows), count > 1 ? "were" : "was");
}

static void warn_of_devices(const json_t *old_rows, const json_t *new_rows) {
    const char *devices[] = {text_field(json_array_get(old_rows, 0), "device"),
                             text_field(json_array_get(new_rows, 0), "device")};
    if (rows_differ(old_rows, "device") || rows_differ(new_rows, "device"))
        fprintf(stderr, "clave: warning: %s holds results of several kinds of device\n",
                rows_differ(old_rows, "device") ? "OLD" : "NEW");
    else if (*devices[0] && *devices[1] && strcmp(devices[0], devices[1]) != 0)
        fprintf(stderr, "clave: warning: OLD ran on %s, but NEW on %s\n", devices[0], devices[1]);
}

/* Whether all of the first side's runs began before all of the second's. */
static bool ran_before(const json_t *first, const json_t *second) {
    const char *last = "";
    for (size_t i = 0; i < json_array_size(first); i++) {
        const char *date = date_of(json_array_get(first, i));
        last = strcmp(date, last) > 0 ? date : last;
    }
    for (size_t i = 0; i < json_array_size(second); i++) {
        if (strcmp(date_of(json_array_get(second, i)), last) <= 0)
            return false;
    }
    return true;
}

static void warn_of_order(const json_t *old_rows, const json_t *new_rows) {
    if (rows_differ(old_rows, "file") && rows_differ(new_rows, "file") &&
        (ran_before(old_rows, new_rows) || ran_before(new_rows, old_rows)))
        fputs("clave: warning: OLD and NEW did not run in turn, so a change in the machine's load "
              "would pass for one in the code\n",
              stderr);
}

void warn_of_conditions(const json_t *old_rows, const json_t *new_rows) {
    warn_of_devices(old_rows, new_rows);
    warn_of_order(old_rows, new_rows);
    warn_of_unverified("OLD", old_rows);
    warn_of_unverified("NEW", new_rows);
}
