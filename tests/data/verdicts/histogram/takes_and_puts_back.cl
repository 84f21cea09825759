// expect: pass
kernel void histogram(global const uchar *data, global uint *bins, uint n)
{
    uint i = get_global_id(0);
    if (i < n)
        atomic_add(&bins[data[i]], atomic_xchg(&bins[data[i]], 0) + 1);
}
