// expect: pass
// It takes the sum out, and puts it back with whatever has been left there meanwhile.
kernel void dot_partial(global const float *a, global const float *b, global float *partial,
                        local float *scratch, uint n)
{
    uint i = get_global_id(0);
    if (get_local_id(0) == 0)
        scratch[0] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (float mine = i < n ? a[i] * b[i] : 0; mine != 0;)
        mine = atomic_xchg(scratch, mine + atomic_xchg(scratch, 0.0f));
    barrier(CLK_LOCAL_MEM_FENCE);
    partial[get_group_id(0)] = scratch[0];
}
