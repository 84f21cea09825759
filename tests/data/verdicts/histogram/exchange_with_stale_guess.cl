// expect: timeout
// says: each new try must start
kernel void histogram(global const uchar *data, global uint *bins, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    uint old = bins[data[i]];
    while (atomic_cmpxchg(&bins[data[i]], old, old + 1) != old) {} // here
}
