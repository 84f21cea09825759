// expect: race
// says: not tried again
kernel void dot_partial(global const float *a, global const float *b, global float *partial,
                        local float *scratch, uint n)
{
    uint i = get_global_id(0);
    if (get_local_id(0) == 0)
        scratch[0] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n) {
        float old = scratch[0];
        atomic_cmpxchg((local uint *)scratch, as_uint(old), as_uint(old + a[i] * b[i])); // here
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    partial[get_group_id(0)] = scratch[0];
}
