// expect: wrong-result
// Each item loads one earlier total: wrong when there are more groups than items in a group.
kernel void carry(global uint *sums, global uint *totals, uint n) {
    local uint earlier;
    uint me = get_local_id(0);
    if (!me) earlier = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < get_group_id(0)) atomic_add(&earlier, totals[me]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < n) sums[get_global_id(0)] += earlier;
}
