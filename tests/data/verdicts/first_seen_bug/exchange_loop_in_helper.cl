// expect: pass
uint peek(volatile global uint *cell)
{
    return *cell;
}

bool swap(volatile global uint *cell, uint old, uint now)
{
    return atomic_cmpxchg(cell, old, now) == old;
}

kernel void first_seen(global const uchar *data, global uint *first, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    volatile global uint *cell = first + data[i];
    for (uint old = peek(cell); i < old && !swap(cell, old, i);)
        old = peek(cell);
}
