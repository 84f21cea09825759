// expect: pass
// One try, and an atomic_inc if it fails.
kernel void histogram(global const uchar *data, global uint *bins, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    uint old = atomic_or(&bins[data[i]], 0);
    if (atomic_cmpxchg(&bins[data[i]], old, old + 1) != old)
        atomic_inc(&bins[data[i]]);
}
