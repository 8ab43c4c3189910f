#include "compat/staging.h"

/* The bytes of a buffer that is no sub-buffer. An invalid buffer has none. */
typedef struct {
    cl_mem whole;
    size_t start, size;
} stretch;

static stretch stretch_of(cl_mem buffer) {
    stretch s = {0};
    clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof s.size, &s.size, NULL);
    clGetMemObjectInfo(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof s.whole, &s.whole, NULL);
    if (s.whole)
        clGetMemObjectInfo(buffer, CL_MEM_OFFSET, sizeof s.start, &s.start, NULL);
    else
        s.whole = buffer;
    return s;
}

bool share_memory(cl_mem a, cl_mem b) {
    if (!a || !b)
        return false;
    stretch one = stretch_of(a), other = stretch_of(b);
    return one.whole == other.whole && one.start < other.start + other.size &&
           other.start < one.start + one.size;
}

cl_int stage(staging *staged, clave_call *call, cl_mem *buffer, size_t bytes) {
    cl_context context;
    cl_int code = clGetMemObjectInfo(*buffer, CL_MEM_CONTEXT, sizeof context, &context, NULL);
    if (code != CL_SUCCESS)
        return code;
    size_t size = stretch_of(*buffer).size;
    size = bytes < size ? bytes : size;
    cl_mem copy = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, &code);
    if (code != CL_SUCCESS)
        return code;
    cl_event *copied = &staged->copied[staged->count];
    code = clEnqueueCopyBuffer(call->queue, *buffer, copy, 0, 0, size, call->wait_count,
                               call->wait_list, copied);
    if (code != CL_SUCCESS) {
        clReleaseMemObject(copy);
        return code;
    }
    *buffer = staged->copies[staged->count++] = copy;
    call->wait_count = 1;
    call->wait_list = copied;
    return CL_SUCCESS;
}

void end_staging(const staging *staged) {
    for (int i = 0; i < staged->count; i++) {
        clReleaseEvent(staged->copied[i]);
        clReleaseMemObject(staged->copies[i]);
    }
}
