// expect: pass
kernel void dot_partial(global const float *a, global const float *b, global float *partial,
                        local float *scratch, uint n)
{
    uint i = get_global_id(0);
    local uint arrived;
    if (get_local_id(0) == 0)
        arrived = 0;
    scratch[get_local_id(0)] = i < n ? a[i] * b[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (atomic_inc(&arrived) != get_local_size(0) - 1)
        return;
    float total = 0;
    for (uint k = 0; k < get_local_size(0); ++k)
        total += scratch[k];
    partial[get_group_id(0)] = total;
}
