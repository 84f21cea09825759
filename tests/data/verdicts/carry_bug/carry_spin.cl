// expect: timeout
// says: waits for ever
// Waits on the group before it through atomics: hangs when groups run in another order.
kernel void carry(global uint *sums, global uint *totals, uint n) {
    local uint earlier;
    uint g = get_group_id(0);
    if (get_local_id(0) == 0) {
        uint e = 0;
        if (g) { do e = atomic_or(&totals[g - 1], 0); while (!(e >> 31)); e &= 0x7fffffff; }  // here
        atomic_add(&totals[g], e + 0x80000000u);
        earlier = e;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < n) sums[get_global_id(0)] += earlier;
}
