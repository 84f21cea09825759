// expect: pass
// A skewed tile against bank conflicts.
kernel void transpose(global const float *in, global float *out, local float *tile, uint width, uint height) {
    uint s = get_local_size(0), x = get_local_id(0), y = get_local_id(1);
    uint2 o = s * (uint2)(get_group_id(0), get_group_id(1)), size = (uint2)(width, height);
    if (all(o + (uint2)(x, y) < size)) tile[y * s + (x + y) % s] = in[(o.y + y) * width + o.x + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (all(o + (uint2)(y, x) < size)) out[(o.x + y) * height + o.y + x] = tile[x * s + (x + y) % s];
}
