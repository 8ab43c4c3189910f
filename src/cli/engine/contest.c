#include "cli/engine/contest.h"

#include "cli/complaint.h"
#include "cli/engine/probe.h"
#include "cli/engine/scalapack.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "cli/statistics.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FEWEST_SAMPLES = 3, STEADY_SAMPLES = 10 };

typedef struct {
    const contest *contest;
    problem problem;
    measurement *result;
    clave_starpu_usage usage;
    int64_t calls;
} attempt;

static bool give_up(measurement *result, result_status status) {
    result->status = status;
    snprintf(result->message, sizeof result->message, "%s", complaint());
    return false;
}

static void show_progress(double share, void *context) {
    const attempt *self = context;
    if (self->contest->progress)
        progress_show_share(share, self->calls, self->contest->progress);
}

static clave_status call_engine(attempt *self, int64_t *info) {
    const bench_case *c = self->problem.c;
    const clave_starpu_matrix *m = self->problem.matrices;
    clave_scalar alpha = c->blas.alpha, beta = c->blas.beta;
    const clave_starpu_call call = {
        .math = c->math, .progress = show_progress, .context = self, .usage = &self->usage};
    switch (c->routine->family) {
    case CLAVE_GEMM: return tiled->gemm(&call, alpha, m[0], m[1], beta, m[2]);
    case CLAVE_SYRK: return tiled->syrk(&call, alpha, m[0], beta, m[1]);
    case CLAVE_TRSM: return tiled->trsm(&call, alpha, m[0], m[1]);
    case CLAVE_POTRF: return tiled->potrf(&call, m[0], info);
    case CLAVE_POTRS: return tiled->potrs(&call, m[0], m[1]);
    default: return tiled->posv(&call, m[0], m[1], info);
    }
}

/* From when all are ready until the slowest has its results in host memory. */
static bool time_call(attempt *self, double *seconds) {
    if (self->calls++ > 0)
        problem_fill(&self->problem, true);
    show_progress(0, self);
    double is_interrupted = interruption;
    tiled->largest(&is_interrupted, 1);
    if (is_interrupted > 0)
        return complain("interrupted") || give_up(self->result, STATUS_FAILED);
    int64_t info = 0;
    clave_status status = CLAVE_OK;
    double start = os_seconds();
    if (self->contest->who == ON_SCALAPACK)
        info = scalapack_call(&self->problem);
    else
        status = call_engine(self, &info);
    double outcome[] = {os_seconds() - start, (double)abs64(info)};
    tiled->largest(outcome, COUNT(outcome));
    *seconds = outcome[0];
    bool is_limit = status == CLAVE_NO_MEMORY || status == CLAVE_UNSUPPORTED;
    if (status != CLAVE_OK)
        return complain("%s", clave_last_error()) ||
               give_up(self->result, is_limit ? STATUS_UNSUPPORTED : STATUS_FAILED);
    return outcome[1] == 0 || complain("info is %.0f, for a definite matrix", outcome[1]) ||
           give_up(self->result, STATUS_WRONG);
}

static void verify(attempt *self, const expectation *expected) {
    measurement *result = self->result;
    if (!self->contest->settings->verify)
        return;
    result->verified = true;
    result->error = fmax(result->error, probe_error(&self->problem, expected));
    result->error_bound = probe_bound(&self->problem);
    if (result->error <= result->error_bound)
        return;
    complain("the error is %.1e, and %.1e is allowed", result->error, result->error_bound);
    give_up(result, STATUS_WRONG);
}

static bool has_enough(const measurement *result, const measure_settings *s) {
    size_t count = result->sample_count;
    if (s->samples || count < FEWEST_SAMPLES)
        return s->samples && (int64_t)count == s->samples;
    return mean(result->samples, count) * (double)count >= s->seconds ||
           (count >= STEADY_SAMPLES && spread(result->samples, count) < s->noise);
}

static bool take_samples(attempt *self) {
    measurement *result = self->result;
    const measure_settings *s = self->contest->settings;
    double seconds = 0;
    for (int64_t i = 0; i < s->warm_up; i++) {
        if (!time_call(self, &seconds))
            return false;
    }
    result->calls = 1;
    while (!has_enough(result, s)) {
        if (!time_call(self, &seconds))
            return false;
        result->samples = resize(result->samples, result->sample_count + 1, sizeof seconds);
        result->samples[result->sample_count++] = seconds;
    }
    return true;
}

static json_t *describe(const attempt *self) {
    const placing *how = &self->problem.how;
    json_t *facts = json_pack("{si si sI}", "grid_rows", how->grid[0], "grid_cols", how->grid[1],
                              "tile", (json_int_t)how->tile);
    if (self->contest->who == ON_SCALAPACK)
        return facts;
    const clave_starpu_usage *u = &self->usage;
    bool takes_part = self->contest->place.rank < how->grid[0] * how->grid[1];
    long double sums[] = {takes_part ? (double)tiled->devices(NULL, 0) : 0, (double)u->tasks,
                          (double)u->bytes_uploaded, (double)u->bytes_downloaded,
                          (double)u->bytes_received};
    static const char *const sum_keys[] = {"devices", "tasks", "bytes_uploaded", "bytes_downloaded",
                                           "bytes_received"};
    double peaks[] = {(double)u->device_bytes, (double)u->host_bytes, tiled->peak_resident_bytes(),
                      !u->pinned};
    static const char *const peak_keys[] = {"device_bytes", "host_bytes", "process_bytes"};
    tiled->sum(sums, COUNT(sums));
    tiled->largest(peaks, COUNT(peaks));
    for (size_t i = 0; i < COUNT(sum_keys); i++)
        json_object_set_new(facts, sum_keys[i], json_integer((json_int_t)sums[i]));
    for (size_t i = 0; i < COUNT(peak_keys); i++)
        json_object_set_new(facts, peak_keys[i], json_integer((json_int_t)peaks[i]));
    json_object_set_new(facts, "pinned", json_boolean(peaks[COUNT(peak_keys)] == 0));
    return facts;
}

/* The first call and the last are verified. */
static json_t *measure_placed(const contest *c, placing how, measurement *result) {
    attempt self = {c, {.c = c->c, .seed = c->settings->seed, .how = how}, .result = result};
    json_t *facts = NULL;
    expectation expected = {0};
    if (problem_create(&self.problem, c->place) != CLAVE_OK)
        give_up(result, STATUS_UNSUPPORTED);
    else {
        problem_fill(&self.problem, false);
        if (c->settings->verify)
            expected = probe_expect(&self.problem);
    }
    if (result->status == STATUS_OK && time_call(&self, &result->first_call_seconds)) {
        verify(&self, &expected);
        if (take_samples(&self)) {
            verify(&self, &expected);
            facts = describe(&self);
        }
    }
    measurement_summarise(result);
    expectation_release(&expected);
    problem_release(&self.problem);
    return facts;
}

/* Its best block size depends on the machine, so the fastest of these is shown. */
static json_t *measure_scalapack(const contest *self, measurement *best) {
    static const int64_t blocks[] = {128, 256, 512};
    json_t *facts = NULL;
    for (size_t i = 0; i < COUNT(blocks) && best->status == STATUS_OK; i++) {
        measurement result = {.library = best->library};
        placing how = {blocks[i], {self->how.grid[0], self->how.grid[1]}, true};
        json_t *own = measure_placed(self, how, &result);
        bool wins = i == 0 || result.status != STATUS_OK || result.seconds < best->seconds;
        measurement_release(wins ? best : &result);
        json_decref(wins ? facts : own);
        if (wins) {
            *best = result;
            facts = own;
        }
    }
    snprintf(best->version, sizeof best->version, "%s", scalapack_library.version);
    if (best->status == STATUS_OK)
        snprintf(best->message, sizeof best->message, "%s", scalapack_library.version);
    return facts;
}

/* The output's tiles are what is shared out, so its longer side counts. */
static int64_t size_of(const bench_case *c) {
    int64_t size = 0;
    for (int i = 0; i < c->operand_count; i++) {
        const clave_view *view = &c->operands[i].view;
        size = c->operands[i].output ? max64(size, max64(view->rows, view->cols)) : size;
    }
    return size;
}

json_t *contest_run(const contest *self, measurement *result) {
    bool is_peer = self->who == ON_SCALAPACK;
    if (!engine_takes(self->c) || !workload_in_range(self->c) ||
        (is_peer && !scalapack_takes(self->c))) {
        give_up(result, STATUS_UNSUPPORTED);
        return NULL;
    }
    if (is_peer)
        return measure_scalapack(self, result);
    placing how = self->how;
    if (self->who == ON_ONE_RANK)
        how.grid[0] = how.grid[1] = 1;
    __typeof__(tiled->tile_size) tile_size =
        self->c->routine->family == CLAVE_GEMM ? tiled->gemm_tile_size : tiled->tile_size;
    if (how.tile == 0)
        how.tile = tile_size(self->c->precision, size_of(self->c), how.grid[0] * how.grid[1]);
    snprintf(result->version, sizeof result->version, "%s", clave_version());
    return measure_placed(self, how, result);
}
