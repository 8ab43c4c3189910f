/* Adds up the parts of a product whose k was cut, always in the same order, and updates C. */

kernel GROUP_OF(64) void gemm_sum(GEMM_ARGUMENTS) {
    uint element = get_global_id(0);
    tile t = MEMBER_TILE(p.first_member + get_group_id(2));
    t.rows = p.m;
    t.cols = p.n;
    int i = element % (uint)p.m;
    int j = element / (uint)p.m;
    if (!is_wanted(&p, &t, i, j))
        return;
    /* Eight loads at a time keep the memory busy. */
    global const scalar *parts = t.sums + element;
    long stride = p.m * p.n;
    scalar sum = ZERO;
    for (int first = 0; first < p.parts; first += 8) {
        scalar x[8];
        UNROLL
        for (int part = 0; part < 8; part++)
            x[part] = first + part < p.parts ? parts[(first + part) * stride] : ZERO;
        sum += ((x[0] + x[1]) + (x[2] + x[3])) + ((x[4] + x[5]) + (x[6] + x[7]));
    }
    update(&p, &t, i, j, sum);
}
