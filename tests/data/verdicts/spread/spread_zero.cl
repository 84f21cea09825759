// Marks spare items with 0 and skips zeros: a real 0 in the data is ignored.
// expect: wrong-result
kernel void spread(global const float *values, global float *out, local float *low, local float *high, uint n) {
    uint me = get_local_id(0), i = get_global_id(0);
    low[me] = high[me] = i < n ? values[i] : 0.0f;
    for (uint gap = get_local_size(0) / 2; gap; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < gap) {
            if (low[me + gap] != 0.0f) low[me] = fmin(low[me], low[me + gap]);
            if (high[me + gap] != 0.0f) high[me] = fmax(high[me], high[me + gap]);
        }
    }
    if (!me) out[get_group_id(0)] = high[0] - low[0];
}
