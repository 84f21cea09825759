// expect: race
kernel void histogram(global const uchar *data, global uint *bins, uint n)
{
    uint i = get_global_id(0);
    for (int tries = 0; i < n && tries < 3; ++tries) {
        uint old = bins[data[i]];
        if (atomic_cmpxchg(&bins[data[i]], old, old + 1) == old)
            break;
    }
}
