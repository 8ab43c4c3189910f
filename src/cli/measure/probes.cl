/* Kernels that reach a device's peaks. The host defines SUM, a floating type or a vector of one;
 * RUN, the vectors that a work-item streams; and TENSOR, the bits of a tensor-core type, or 0. */

/* Independent sums, enough to hide the latency of a multiplication. */
#define CHAINS 12

kernel void copy(global float4 *data, int length) {
    for (size_t i = get_global_id(0) * RUN, end = i + RUN; i < end; i++)
        data[length + i] = data[i];
}

kernel void read(global uint4 *data, int length) {
    uint4 bits = 0;
    for (size_t i = get_global_id(0) * RUN, end = i + RUN; i < end; i++)
        bits |= data[i] | data[length + i];
    if (any(bits != 0))
        data[0] = bits;
}

kernel void multiply(global SUM *data, int rounds) {
    SUM factor = data[0];
    SUM sums[CHAINS];
#pragma unroll
    for (int i = 0; i < CHAINS; i++)
        sums[i] = data[i];
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int i = 0; i < 8 * CHAINS; i++)
            sums[i % CHAINS] = sums[i % CHAINS] * factor + factor;
    }
#pragma unroll
    for (int i = 1; i < CHAINS; i++)
        sums[0] += sums[i];
    data[CHAINS + get_global_id(0)] = sums[0];
}

#if TENSOR
/* A warp's 16 x 8 sums gain a product over 16 halves, or over 4 doubles. */
void tensor_product(SUM *sum, SUM factor) {
#if TENSOR == 16
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
        " {%0, %1, %2, %3}, {%4, %4, %4, %4}, {%4, %4}, {%0, %1, %2, %3};"
        : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
        : "r"(as_uint(factor)));
#else
    asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64"
        " {%0, %1, %2, %3}, {%4, %4}, {%4}, {%0, %1, %2, %3};"
        : "+d"(sum[0]), "+d"(sum[1]), "+d"(sum[2]), "+d"(sum[3])
        : "d"(factor));
#endif
}

kernel void multiply_tensors(global SUM *data, int rounds) {
    SUM factor = data[0];
    SUM sums[4 * CHAINS];
#pragma unroll
    for (int i = 0; i < 4 * CHAINS; i++)
        sums[i] = data[i];
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int i = 0; i < CHAINS; i++)
            tensor_product(sums + 4 * i, factor);
    }
#pragma unroll
    for (int i = 1; i < 4 * CHAINS; i++)
        sums[0] += sums[i];
    data[4 * CHAINS + get_global_id(0)] = sums[0];
}
#endif
