// expect: pass
// A float16 accumulator, clamped loads and swizzles.
kernel void matmul(global const float *A, global const float *B, global float *C, uint M, uint N, uint K) {
    uint4 c = (uint)(4 * get_global_id(0)) + (uint4)(0, 1, 2, 3), r = (uint)(4 * get_global_id(1)) + (uint4)(0, 1, 2, 3);
    uint4 cc = min(c, N - 1), rr = min(r, M - 1) * K;
    union { float16 v; float f[4][4]; } t; t.v = 0;
    #pragma unroll 2
    for (uint i = 0; i < K; i++) {
        float4 a = (float4)(A[rr.x + i], A[rr.y + i], A[rr.z + i], A[rr.w + i]);
        float4 b = (float4)(B[i * N + cc.x], B[i * N + cc.y], B[i * N + cc.z], B[i * N + cc.w]);
        t.v = fma(a.s0000111122223333, (float16)(b, b, b, b), t.v);
    }
    for (uint j = 0; j < 16; j++) if (r.x + j / 4 < M && c.x + j % 4 < N) C[(r.x + j / 4) * N + c.x + j % 4] = t.f[j / 4][j % 4];
}
