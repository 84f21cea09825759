// expect: wrong-result
// on: device
// A float cannot hold every n, so the share of each work-item can come out too small.
kernel void local_bins(global const uchar* data, global uint* bins, uint n)
{
    local uint counts[256];
    for (uint b = get_local_id(0); b < 256; b += get_local_size(0))
        counts[b] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    const size_t share = (size_t)ceil((float)n / get_global_size(0));
    const size_t first = get_global_id(0) * share;
    for (size_t i = first; i < first + share && i < n; ++i)
        atomic_inc(&counts[data[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint b = get_local_id(0); b < 256; b += get_local_size(0))
        if (counts[b] != 0)
            atomic_add(&bins[b], counts[b]);
}
