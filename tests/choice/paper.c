/* The stand-ins for runtime/job.h. They also hold every launch to the limits of real drivers. */
#include "choice/paper.h"

#include "blas/gemm/select.h"

#include <stdio.h>
#include <string.h>

enum { MAX_KERNELS = 64, MAX_LEASES = 16, LINE = 600 };

paper_device paper;

static kernel *kernels[MAX_KERNELS]; /* each is named by the start of its line in the record */
static int kernel_count;
static size_t leases[MAX_LEASES];
static int uploads;
static char handles[MAX_LEASES + CLAVE_MAX_OPERANDS + 1];

void take_paper(paper_model model) {
    memset(&paper, 0, sizeof paper);
    describe_model(model, &paper.state);
    paper.kernel_group = paper.state.facts.max_group;
    paper.state.verdicts = paper_buffer(CLAVE_MAX_OPERANDS);
}

cl_mem paper_buffer(int number) {
    return (cl_mem)&handles[MAX_LEASES + number];
}

clave_status run_on_paper(clave_blas_args args, clave_math math) {
    for (int i = 0; i < CLAVE_MAX_OPERANDS; i++)
        args.operands[i].buffer = paper_buffer(i);
    assert_ok(clave_blas_default_strides(&args));
    return clave_blas_run(&(clave_call){.math = math}, &args);
}

static clave_status next_step(void) {
    return ++paper.steps == paper.fail_at ? fail_host_memory() : CLAVE_OK;
}

/* False where the job has failed, now or before. */
static bool take_step(job *job) {
    return job->status == CLAVE_OK && job_check(job, next_step());
}

static kernel *kernel_named(const char *line) {
    for (int i = 0; i < kernel_count; i++)
        if (strcmp(kernels[i]->name, line) == 0)
            return kernels[i];
    assert_in_range(kernel_count, 0, MAX_KERNELS - 1);
    kernel *made = kernels[kernel_count++] = malloc(sizeof *made + LINE);
    assert_non_null(made);
    *made = (kernel){.max_group = paper.kernel_group};
    snprintf(made->name, LINE, "%s", line);
    return made;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names */
#define STAND_IN(type, name, ...)                                                                  \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

STAND_IN(bool, job_begin, job *job, const clave_call *call) {
    *job = (struct job){.call = call, .device = &paper.state, .facts = &paper.state.facts};
    paper.record[0] = '\0';
    paper.launches = paper.steps = paper.refusals = 0;
    paper.peak_bytes = 0;
    memset(leases, 0, sizeof leases);
    uploads = 0;
    return take_step(job);
}

STAND_IN(clave_status, job_end, job *job) {
    while (kernel_count > 0)
        free(kernels[--kernel_count]);
    assert_int_equal(uploads, 0);
    return job->status;
}

STAND_IN(kernel *, job_special_kernel, job *job, const program_spec *spec, const char *name) {
    (void)name;
    if (!take_step(job) || (paper.refused && strstr(spec->files, paper.refused)))
        return NULL;
    char line[LINE];
    int length = snprintf(line, LINE, "%s:", spec->files);
    for (const constant *c = spec->constants; c < spec->constants + spec->constant_count; c++)
        length +=
            snprintf(line + length, (size_t)(LINE - length), " %s=%ld", c->name, (long)c->value);
    return kernel_named(line);
}

STAND_IN(kernel *, job_kernel, job *job, const program_spec *spec, const char *name) {
    kernel *found = __wrap_job_special_kernel(job, spec, name);
    job_check(job, found ? CLAVE_OK : CLAVE_BUILD_FAILED);
    return found;
}

STAND_IN(void, job_launch, job *job, kernel *kernel, grid grid, const kernel_arg *args,
         size_t count) {
    (void)args;
    (void)count;
    if (job->status == CLAVE_OK && paper.unlaunched && strstr(kernel->name, paper.unlaunched))
        job_check(job, fail_opencl(CL_OUT_OF_RESOURCES, "clEnqueueNDRangeKernel"));
    if (job->status != CLAVE_OK)
        return;
    assert_in_range(grid.items[0] * grid.items[1] * grid.items[2], 1, kernel->max_group);
    assert_in_range(grid.groups[0], 1, INT32_MAX);
    assert_in_range(grid.groups[1], 1, 65535);
    assert_in_range(grid.groups[2], 1, 65535);
    size_t used = strlen(paper.record);
    snprintf(paper.record + used, sizeof paper.record - used, "%s %ldx%ldx%ld of %ld\n",
             kernel->name, (long)grid.groups[0], (long)grid.groups[1], (long)grid.groups[2],
             (long)grid.items[0]);
    paper.launches++;
}

STAND_IN(void, program_refuse, device_state *state, const program_spec *spec) {
    (void)state, (void)spec;
    paper.refusals++;
}

STAND_IN(cl_mem, job_upload, job *job, void *data, size_t bytes) {
    (void)data;
    (void)bytes;
    if (!take_step(job))
        return NULL;
    uploads++;
    return paper_buffer(CLAVE_MAX_OPERANDS);
}

STAND_IN(cl_int, clRetainMemObject, cl_mem buffer) {
    assert_ptr_equal(buffer, paper_buffer(CLAVE_MAX_OPERANDS));
    uploads++;
    return CL_SUCCESS;
}

STAND_IN(cl_int, clReleaseMemObject, cl_mem buffer) {
    assert_ptr_equal(buffer, paper_buffer(CLAVE_MAX_OPERANDS));
    uploads--;
    return CL_SUCCESS;
}

STAND_IN(size_t, job_workspace_bytes, const job *job) {
    (void)job;
    size_t bytes = 0;
    for (int i = 0; i < MAX_LEASES; i++)
        bytes += leases[i];
    return bytes;
}

STAND_IN(cl_mem, job_workspace, job *job, size_t bytes) {
    if (!take_step(job))
        return NULL;
    int vacant = 0;
    while (leases[vacant])
        if (++vacant == MAX_LEASES)
            fail_msg("workspace piles up:\n%s", paper.record);
    leases[vacant] = bytes ? bytes : 1;
    size_t held = __wrap_job_workspace_bytes(job);
    paper.peak_bytes = held > paper.peak_bytes ? held : paper.peak_bytes;
    return (cl_mem)&handles[vacant];
}

STAND_IN(cl_mem, job_zeros, job *job, size_t bytes) {
    return __wrap_job_workspace(job, bytes);
}

STAND_IN(void, job_return_workspace, job *job, cl_mem buffer) {
    (void)job;
    for (int i = 0; i < MAX_LEASES; i++)
        if (buffer == (cl_mem)&handles[i])
            leases[i] = 0;
}

STAND_IN(clave_status, buffer_size, cl_context context, const char *name, cl_mem buffer,
         size_t *bytes) {
    (void)context;
    (void)name;
    (void)buffer;
    *bytes = SIZE_MAX;
    return next_step();
}

/* A paper device's facts change between calls. */
STAND_IN(bool, gemm_recall, device_state *device, const gemm_product *product, uint64_t passed_over,
         gemm_candidate *best) {
    return gemm_select(&device->facts, &device->tuning, product, passed_over, best);
}

void *__real_calloc(size_t count, size_t size);

STAND_IN(void *, calloc, size_t count, size_t size) {
    return next_step() == CLAVE_OK ? __real_calloc(count, size) : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
