// Shuffles the tile with an exclusive or, which needs a side that is a power of two.
// expect: race|wrong-result
kernel void transpose(global const float *in, global float *out, local float *tile, uint width, uint height) { uint side = get_local_size(0);
uint x = get_local_id(0), left = get_group_id(0) * side;
uint y = get_local_id(1), top = get_group_id(1) * side;
if (left + x < width && top + y < height) tile[y * side + (x ^ y) % side] = in[(top + y) * width + left + x];
barrier(CLK_LOCAL_MEM_FENCE);
if (top + x < height && left + y < width) out[(left + y) * height + top + x] = tile[x * side + (x ^ y) % side];
}
