// Copies four rows of a into private arrays of 128: overruns for k > 128.
// expect: out-of-bounds
kernel void matmul(global const float *a, global const float *b, global float *c, uint m, uint n, uint k) {
    uint l = 4 * get_global_id(0), t = 4 * get_global_id(1);
    if (l >= n || t >= m) return;
    float rows[4][128], sum[4][4] = {0};
    for (uint y = 0; y < 4; y++) for (uint i = 0; i < k; i++) rows[y][i] = t + y < m ? a[(t + y) * k + i] : 0;
    for (uint i = 0; i < k; i++) for (uint x = 0; x < 4 && l + x < n; x++) {
        float v = b[i * n + l + x];
        for (uint y = 0; y < 4; y++) sum[y][x] += rows[y][i] * v;
    }
    for (uint y = 0; y < 4 && t + y < m; y++) for (uint x = 0; x < 4 && l + x < n; x++) c[(t + y) * n + l + x] = sum[y][x];
}
