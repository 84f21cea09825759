// expect: race
kernel void first_seen(global const uchar *data, global uint *first, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    volatile global uint *cell = first + data[i];
    uint old = *cell;
    if (i < old)
        atomic_cmpxchg(cell, old, i); // here
}
