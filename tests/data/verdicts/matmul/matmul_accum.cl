// Adds into c without clearing it.
// expect: uninitialised
kernel void matmul(global const float *a, global const float *b, global float *c, uint m, uint n, uint k) {
    uint x = get_global_id(0), y = get_global_id(1);
    if (x < n && y < m) for (uint i = 0; i < k; i++) c[y * n + x] += a[y * k + i] * b[i * n + x];
}
