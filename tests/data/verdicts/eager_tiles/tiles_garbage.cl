// Pads only tile_a: unwritten tile_b times 0 is NaN when the garbage is NaN.
// expect: uninitialised
kernel void matmul(global const float *a, global const float *b, global float *c, uint m, uint n, uint k, local float *tile_a, local float *tile_b) {
    uint s = get_local_size(0), x = get_local_id(0), y = get_local_id(1), col = get_global_id(0), row = get_global_id(1);
    float t = 0;
    for (uint p = 0; p < k; p += s) {
        tile_a[y * s + x] = row < m && p + x < k ? a[row * k + p + x] : 0;
        if (p + y < k && col < n) tile_b[y * s + x] = b[(p + y) * n + col];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint i = 0; i < s; i++) t += tile_a[y * s + i] * tile_b[i * s + x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && col < n) c[row * n + col] = t;
}
