/* OpenBLAS, through CBLAS, on all the host's cores. Any other CBLAS serves as openblas=FILE. */
#include "cli/peers/classic.h"
#include "runtime/precision.h"

#include <stdio.h>
#include <string.h>

const char *openblas_get_config(void);

static const dialect cblas = {
    .layouts = {102, 101},
    .sides = {141, 142},
    .triangles = {122, 121},
    .transposes = {111, 112, 113},
    .diagonals = {131, 132},
    .has_layout = true,
    .scalars = COMPLEX_BY_POINTER,
};

static bool start(library *self, const bench_device *device) {
    (void)device;
    if (PEER(self, openblas_get_config))
        snprintf(self->version, sizeof self->version, "%s", PEER(self, openblas_get_config)());
    return true;
}

static ffi_type *real_type(const bench_case *c) {
    return is_double(c->precision) ? &ffi_type_double : &ffi_type_float;
}

/* A real or an index is returned, where the other libraries write it. */
static bool returns_result(const bench_case *c) {
    const case_operand *last = &c->operands[c->operand_count - 1];
    return !strcmp(last->name, "result") && !is_complex(last->view.precision);
}

static bool prepare(session *s, void *const *data) {
    const bench_case *c = s->c;
    if (is_complex(c->precision) && (c->blas.routine == CLAVE_MAX || c->blas.routine == CLAVE_MIN))
        return session_unsupported(s, "such search by magnitude");
    classic_call *call = classic_begin(s, &cblas);
    push_arguments(call);
    ffi_type *returns = &ffi_type_void;
    if (returns_result(c)) {
        call->count--;
        returns = c->operands[c->operand_count - 1].is_index ? &ffi_type_pointer : real_type(c);
    }
    if (c->routine->family == CLAVE_ROTMG) { /* which takes y1 by value */
        call->types[3] = real_type(c);
        call->addresses[3] = data[3];
    }
    bool writes_dot = c->routine->family == CLAVE_DOT && !returns_result(c);
    return classic_bind(s, returns, "cblas_%s%s", classic_name(c).text, writes_dot ? "_sub" : "");
}

static bool call(session *s, void *const *data) {
    classic_call *plan = s->plan;
    classic_invoke(plan, data);
    if (plan->interface.rtype == &ffi_type_void)
        return true;
    const case_operand *result = &s->c->operands[s->c->operand_count - 1];
    size_t bytes = clave_element_bytes(result->view.precision);
    uint32_t index = (uint32_t)plan->returned.status;
    memcpy((char *)data[s->c->operand_count - 1] + (size_t)result->view.offset * bytes,
           result->is_index ? (void *)&index : &plan->returned, bytes);
    return true;
}

library openblas_library = {
    .name = "openblas",
    .files = "libopenblas.so.0:libopenblas.so",
    .mark = "cblas_sgemm",
    .has_blas = true,
    .space = &host_space,
    .start = start,
    .prepare = prepare,
    .call = call,
    .release = classic_release,
};
