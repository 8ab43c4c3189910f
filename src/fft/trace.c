#include "fft/trace.h"

#include "runtime/trace.h"

#include <inttypes.h>
#include <string.h>

static void add_axes(trace_line *line, const clave_fft_problem *problem, const int64_t *values) {
    for (int axis = 0; axis < CLAVE_FFT_MAX_RANK && problem->lengths[axis]; axis++)
        trace_add(line, "%c%" PRId64, axis ? 'x' : ' ', values[axis]);
}

/* Only what differs from the `packed` layout is written. `side` is 'i' or 'o'. */
static void add_side(trace_line *line, const clave_fft_problem *problem, char side,
                     const clave_fft_layout *layout, const clave_fft_layout *packed,
                     int64_t offset) {
    bool strided = memcmp(layout->strides, packed->strides, sizeof layout->strides) != 0;
    if (layout->planar)
        trace_add(line, " --%cstorage planar", side);
    if (strided) {
        trace_add(line, " --%cstrides", side);
        add_axes(line, problem, layout->strides);
    }
    if (problem->batch > 1 && (strided || layout->distance != packed->distance))
        trace_add(line, " --%cdist %" PRId64, side, layout->distance);
    if (offset)
        trace_add(line, " --%coffset %" PRId64, side, offset);
}

void fft_trace(const clave_fft_problem *problem, clave_fft_direction direction,
               const clave_fft_buffers *buffers) {
    clave_fft_problem packed = *problem;
    packed.input = packed.output = (clave_fft_layout){0};
    clave_fft_complete(&packed);

    trace_line line = {0};
    trace_add(&line, "fft -p %c --shape", (char)problem->precision);
    add_axes(&line, problem, problem->lengths);
    if (problem->batch > 1)
        trace_add(&line, " --batch %" PRId64, problem->batch);
    if (direction == CLAVE_INVERSE)
        trace_add(&line, " --direction inverse");
    if (problem->in_place)
        trace_add(&line, " --placement in");
    add_side(&line, problem, 'i', &problem->input, &packed.input, buffers->input.offset);
    add_side(&line, problem, 'o', &problem->output, &packed.output,
             problem->in_place ? 0 : buffers->output.offset);
    double scale = direction == CLAVE_FORWARD ? problem->forward_scale : problem->inverse_scale;
    if (scale != 1) {
        trace_add(&line, " --scale ");
        trace_add_number(&line, scale);
    }
    trace_write(&line);
}
