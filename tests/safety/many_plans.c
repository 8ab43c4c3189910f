/* A benchmark: many_plans COUNT [FIRST] makes, runs and destroys an FFT plan of each of COUNT
 * lengths, from FIRST or 2 on, and prints the process's resident memory as it goes. */
#include <clave.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static long resident_megabytes(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    char *after_size = line;
    if (file && fgets(line, sizeof line, file))
        strtol(line, &after_size, 10);
    if (file)
        fclose(file);
    return strtol(after_size, NULL, 10) * sysconf(_SC_PAGESIZE) >> 20;
}

static void check(clave_status status) {
    if (status != CLAVE_OK) {
        fprintf(stderr, "%s\n", clave_last_error());
        exit(1);
    }
}

int main(int argc, char **argv) {
    long count = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    long first = argc > 2 ? strtol(argv[2], NULL, 10) : 2;
    if (count <= 0 || first <= 0)
        return 2;
    cl_device_id id = NULL;
    check(clave_find_device(getenv("CLAVE_DEVICE"), 0, &id));
    cl_context context = clCreateContext(NULL, 1, &id, NULL, NULL, NULL);
    clave_call call = {.queue = clCreateCommandQueue(context, id, 0, NULL)};
    size_t points = (size_t)(first + count);
    void *zeros = calloc(points, sizeof(cl_float2));
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, points * sizeof(cl_float2), zeros, NULL);
    free(zeros);
    for (long done = 1; done <= count; done++) {
        clave_fft_problem problem = {CLAVE_COMPLEX_SINGLE, {first + done - 1}, .in_place = true};
        clave_fft_plan *plan = NULL;
        check(clave_fft_create(call.queue, &problem, &plan));
        check(clave_fft_run(&call, plan, CLAVE_FORWARD,
                            &(clave_fft_buffers){.input.buffer = buffer}));
        clave_fft_destroy(plan);
        clFinish(call.queue);
        if (done == 1 || done % (count / 20 + 1) == 0 || done == count)
            printf("%ld plans: %ld MB\n", done, resident_megabytes());
        fflush(stdout);
    }
    clave_teardown();
    printf("after clave_teardown: %ld MB\n", resident_megabytes());
}
