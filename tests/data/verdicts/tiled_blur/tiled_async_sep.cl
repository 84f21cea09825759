// expect: pass
// One flat loop fills the tile; a macro reads it; stores as vload4 of floats.
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
kernel void tiled_blur(read_only image2d_t in, local float4 *tile, write_only image2d_t out) {
    int2 g = (int2)(get_local_size(0), get_local_size(1)), me = (int2)(get_local_id(0), get_local_id(1)), at = (int2)(get_global_id(0), get_global_id(1)), d = get_image_dim(in);
    for (int k = me.y * g.x + me.x; k < (g.x + 4) * (g.y + 4); k += g.x * g.y)
        vstore4(read_imagef(in, s, clamp(at - me - 2 + (int2)(k % (g.x + 4), k / (g.x + 4)), (int2)0, d - 1)), k, (local float *)tile);
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 sum = 0;
    for (int k = 0; k < 25; k++) sum = mad(tile[(me.y + k / 5) * (g.x + 4) + me.x + k % 5], 0.04f, sum);
    if (all(at < d)) write_imagef(out, at, sum);
}
