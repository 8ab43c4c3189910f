/* As rotation.cl, which explains the codes. */
#include "compat/host/rotations.h"

#include "compat/host/number.h"

enum { GAMMA = 4096 };

void make_rotation(const host_view *v) {
    number f = get(&v[0], 0, 0), g = get(&v[1], 0, 0);
    bool is_real = !is_complex(v[0].view.precision);
    bool f_leads = magnitude(f) > magnitude(g);
    number leader = is_real && !f_leads ? g : f;
    number phase = equals(leader, 0) ? REAL(1) : over(leader, REAL(magnitude(leader)));
    number r = equals(g, 0) ? f : times(phase, REAL(hypot(magnitude(f), magnitude(g))));
    double cosine = equals(g, 0) ? 1 : over(f, r).re;
    number sine = equals(g, 0) ? REAL(0) : conjugate_if(true, over(g, r));
    put(&v[0], 0, 0, r);
    if (is_real)
        put(&v[1], 0, 0, f_leads || g.re == 0 ? sine : REAL(cosine != 0 ? 1 / cosine : 1));
    put(&v[2], 0, 0, REAL(cosine));
    put(&v[3], 0, 0, sine);
}

static double rescaling(double *weight) {
    double factor = 1;
    while (*weight != 0 && fabs(*weight) * (GAMMA * GAMMA) <= 1) {
        *weight *= GAMMA * GAMMA;
        factor /= GAMMA;
    }
    while (isfinite(*weight) && fabs(*weight) >= GAMMA * GAMMA) {
        *weight /= GAMMA * GAMMA;
        factor *= GAMMA;
    }
    return factor;
}

/* Whether param holds entry i of H, which the flag otherwise implies. */
static bool is_stored(double flag, int i) {
    return flag < 0 || (i == 0 || i == 3) == (flag > 0);
}

void make_modified_rotation(const host_view *v) {
    double d1 = get(&v[0], 0, 0).re, d2 = get(&v[1], 0, 0).re;
    double x1 = get(&v[2], 0, 0).re, y1 = get(&v[3], 0, 0).re;
    double p1 = d1 * x1, p2 = d2 * y1;
    if (d1 >= 0 && p2 == 0) {
        put(&v[4], 0, 0, REAL(-2));
        return;
    }
    bool x_leads = fabs(p1 * x1) > fabs(p2 * y1);
    const double choices[2][4] = {{p1 / p2, -1, 1, x1 / y1}, {1, -y1 / x1, p2 / p1, 1}};
    const double *h = choices[x_leads];
    double growth = h[0] * h[3] - h[1] * h[2];
    double made[3] = {(x_leads ? d1 : d2) / growth, (x_leads ? d2 : d1) / growth,
                      (x_leads ? x1 : y1) * growth};
    bool is_void = d1 < 0 || (x_leads ? growth <= 0 : p2 * y1 < 0);
    double rows[2] = {rescaling(&made[0]), rescaling(&made[1])};
    made[2] *= rows[0];
    double flag = is_void || rows[0] != 1 || rows[1] != 1 ? -1 : !x_leads;
    for (int i = 0; i < 3; i++)
        put(&v[i], 0, 0, REAL(is_void ? 0 : made[i]));
    put(&v[4], 0, 0, REAL(flag));
    for (int i = 0; i < 4; i++)
        if (is_stored(flag, i))
            put(&v[4], i + 1, 0, REAL(is_void ? 0 : h[i] * rows[i % 2]));
}

void rotate(const host_view *v, const double h[4]) {
    for (int64_t i = 0; i < v[0].view.rows; i++) {
        number x = get(&v[0], i, 0), y = get(&v[1], i, 0);
        put(&v[1], i, 0, plus(times(REAL(h[1]), x), times(REAL(h[3]), y)));
        put(&v[0], i, 0, plus(times(REAL(h[0]), x), times(REAL(h[2]), y)));
    }
}

void rotate_modified(const host_view *v) {
    double flag = get(&v[2], 0, 0).re;
    double h[4] = {1, -1, 1, 1};
    for (int i = 0; i < 4; i++)
        if (is_stored(flag, i))
            h[i] = get(&v[2], i + 1, 0).re;
    if (flag != -2)
        rotate(v, h);
}
