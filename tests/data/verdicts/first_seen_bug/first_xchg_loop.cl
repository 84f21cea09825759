// expect: pass
// Exchanges until it holds the larger value: right in every interleaving.
kernel void first_seen(global const uchar *data, global uint *first, uint n) {
    uint mine = get_global_id(0);
    if (mine >= n) return;
    global uint *p = first + data[mine];
    for (uint got; (got = atomic_xchg(p, mine)) < mine;) mine = got;
}
