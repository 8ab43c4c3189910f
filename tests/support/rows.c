#include "support/rows.h"

#include "cli/complaint.h"
#include "cli/results/results.h"

#include <string.h>

static json_t *file;

size_t load_rows(const char *path) {
    json_decref(file);
    file = results_load(path);
    if (!file)
        fail_msg("%s", complaint());
    return json_array_size(json_object_get(file, "results"));
}

const json_t *row(size_t index) {
    const json_t *found = json_array_get(json_object_get(file, "results"), index);
    assert_non_null(found);
    return found;
}

const json_t *machine(void) {
    return json_object_get(file, "machine");
}

void assert_row(size_t index, const char *library, const char *status) {
    assert_string_equal(text_field(row(index), "library"), library);
    if (strcmp(text_field(row(index), "status"), status) != 0)
        fail_msg("%s on %s is %s, not %s: %s", text_field(row(index), "case"), library,
                 text_field(row(index), "status"), status, text_field(row(index), "message"));
}

int forget_rows(void **state) {
    json_decref(file);
    file = NULL;
    return leave_scratch(state);
}
