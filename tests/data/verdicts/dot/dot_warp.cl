// expect: race
// Drops barriers in the last 32 (warp-synchronous).
kernel void dot_partial(global const float *a, global const float *b, global float *partial, local float *scratch, uint n) {
    uint i = get_global_id(0), me = get_local_id(0);
    volatile local float *v = scratch;
    v[me] = i < n ? a[i] * b[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint g = get_local_size(0) / 2; g; g /= 2) {
        if (me < g) v[me] += v[me + g];
        if (g > 32) barrier(CLK_LOCAL_MEM_FENCE); else mem_fence(CLK_LOCAL_MEM_FENCE);
    }
    if (!me) partial[get_group_id(0)] = v[0];
}
