// expect: pass
kernel void first_seen(global const uchar *data, global uint *first, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    volatile global uint *cell = first + data[i];
    if (i < *cell)
        atomic_min(cell, i);
}
