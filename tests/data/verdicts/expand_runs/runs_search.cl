// expect: pass
// Items share the outputs and find their run by binary search.
kernel void expand_runs(global const uint *values, global const uint *counts, global uint *out, local uint *ends, uint n) {
    if (!get_local_id(0)) for (uint k = 0, s = 0; k < n; k++) ends[k] = s += counts[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint o = get_local_id(0); o < ends[n - 1]; o += get_local_size(0)) {
        uint lo = 0, hi = n - 1;
        while (lo < hi) { uint m = hadd(lo, hi); if (ends[m] > o) hi = m; else lo = m + 1; }
        out[o] = values[lo];
    }
}
