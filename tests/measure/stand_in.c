#include "stand_in.h"

#include "cli/cases/suite.h"
#include "cli/complaint.h"

static bool prepare(session *s, void *const *data) {
    (void)s, (void)data;
    return true;
}

library stand_in(const char *name, bool (*call)(session *s, void *const *data)) {
    return (library){.name = name,
                     .has_blas = true,
                     .has_fft = true,
                     .space = &host_space,
                     .prepare = prepare,
                     .call = call};
}

static bool keep(const bench_case *c, void *context) {
    *(bench_case *)context = *c;
    return true;
}

bench_case case_of(const char *line) {
    bench_case c;
    case_visitor visitor = {.visit = keep, .context = &c};
    if (!suite_each(line, NULL, &visitor))
        fail_msg("%s", complaint());
    assert_int_equal(visitor.count, 1);
    return c;
}

void measure_stand_ins(const char *line, const measure_settings *settings, library *libraries,
                       size_t count, measurement *results) {
    static const bench_device roomy = {
        .type = "gpu", .memory_bytes = INT64_MAX, .max_buffer_bytes = INT64_MAX};
    bench_case c = case_of(line);
    for (size_t i = 0; i < count; i++)
        results[i] = (measurement){.library = &libraries[i]};
    measure(&roomy, &c, settings, results, count);
    for (size_t i = 0; i < count; i++)
        measurement_release(&results[i]);
}
