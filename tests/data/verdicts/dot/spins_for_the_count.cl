// expect: timeout
kernel void dot_partial(global const float *a, global const float *b, global float *partial,
                        local float *scratch, uint n)
{
    uint i = get_global_id(0);
    local uint arrived;
    if (get_local_id(0) == 0)
        arrived = 0;
    scratch[get_local_id(0)] = i < n ? a[i] * b[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&arrived);
    while (atomic_add(&arrived, 0) < get_local_size(0)) {} // here
    float total = 0;
    for (uint k = 0; k < get_local_size(0); ++k)
        total += scratch[k];
    partial[get_group_id(0)] = total;
}
