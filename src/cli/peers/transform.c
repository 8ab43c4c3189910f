#include "cli/peers/transform.h"

bool transform_within(session *s, unsigned features) {
    const bench_case *c = s->c;
    s->unscaled = !(features & HAS_SCALE) && c->fft.forward_scale != 1;
    if (s->unscaled)
        session_remark(s, "ran without the scale");
    s->spoils_input = c->fft.to_real;
    if (!(features & HAS_CALLBACKS) && c->values[ARG_CALLBACKS].integer)
        return session_unsupported(s, "callbacks in OpenCL C");
    for (int side = 0; side < 2; side++) {
        const clave_fft_layout *layout = fft_layout(c, side);
        bool negative = layout->strides[0] < 0 || layout->strides[1] < 0 ||
                        layout->strides[2] < 0 || layout->distance < 0;
        if (!(features & HAS_PLANAR) && layout->planar)
            return session_unsupported(s, "planar data");
        if (!(features & HAS_NEGATIVE_STRIDES) && negative)
            return session_unsupported(s, "negative strides");
        if (!(features & HAS_OFFSETS) && c->sides[side].view.offset)
            return session_unsupported(s, "offsets");
    }
    return true;
}

char *transform_address(const bench_case *c, void *const *data, int side, int part) {
    const clave_view *view = &c->sides[side].view;
    return (char *)data[side * c->first_output + part] +
           (size_t)view->offset * clave_element_bytes(view->precision);
}
