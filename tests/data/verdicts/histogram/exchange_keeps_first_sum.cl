// expect: race
// Each new try expects what the last one found, but stores the count of the first.
kernel void histogram(global const uchar *data, global uint *bins, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    uint old = bins[data[i]], next = old + 1, seen;
    while ((seen = atomic_cmpxchg(&bins[data[i]], old, next)) != old)
        old = seen;
}
