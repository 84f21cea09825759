// expect: race
// says: out of date
kernel void histogram(global const uchar *data, global uint *bins, uint n)
{
    uint i = get_global_id(0);
    if (i < n)
        atomic_max(&bins[data[i]], bins[data[i]] + 1); // here
}
