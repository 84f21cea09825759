// expect: timeout
// says: lock step
// A spin lock inside a group deadlocks on a lock-step GPU.
kernel void local_bins(global const uchar *data, global uint *bins, uint n) {
    local uint c[256]; local int lock;
    uint me = get_local_id(0), size = get_local_size(0);
    for (uint v = me; v < 256; v += size) c[v] = 0;
    if (!me) lock = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
        while (atomic_cmpxchg(&lock, 0, 1)) ;  // here
        atomic_inc(&c[data[i]]);
        atomic_xchg(&lock, 0);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint v = me; v < 256; v += size) atomic_add(&bins[v], c[v]);
}
