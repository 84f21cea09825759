// expect: pass
// Eight local copies of the bins, and vload4.
enum { COPIES = 8, BINS = 256 };
kernel void local_bins(global const uchar *data, global uint *bins, uint n) {
    local uint c[COPIES][BINS];
    uint me = get_local_id(0), size = get_local_size(0);
    for (uint v = me; v < COPIES * BINS; v += size) ((local uint *)c)[v] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    local uint *mine = c[me % COPIES];
    for (uint i = get_global_id(0); i < n / 4; i += get_global_size(0)) {
        uchar4 q = vload4(i, data);
        atomic_inc(mine + q.s0); atomic_inc(mine + q.s1); atomic_inc(mine + q.s2); atomic_inc(mine + q.s3);
    }
    if (!get_global_id(0)) for (uint i = n & ~3u; i < n; i++) atomic_inc(mine + data[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint v = me; v < BINS; v += size) { uint s = 0; for (int k = 0; k < COPIES; k++) s += c[k][v]; if (s) atomic_add(bins + v, s); }
}
