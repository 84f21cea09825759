// expect: pass
// A minimum from a compare-and-exchange loop that starts with a plain read.
kernel void first_seen(global const uchar *data, global uint *first, uint n) {
    uint i = get_global_id(0);
    if (i >= n) return;
    volatile global uint *p = first + data[i];
    uint old = *p;
    while (i < old) { uint seen = atomic_cmpxchg(p, old, i); if (seen == old) break; old = seen; }
}
