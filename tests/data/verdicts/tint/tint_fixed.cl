// 9.7 fixed point in ushort: wraps once gain is above 2.
// expect: wrong-result
kernel void tint(global const uchar4 *in, global uchar4 *out, int width, int height, float4 gain) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    uchar4 p = in[y * width + x];
    ushort3 scaled = convert_ushort3(convert_int3(convert_float3(p.xyz) * gain.xyz * 128.0f));
    out[y * width + x] = (uchar4)(convert_uchar3_sat(scaled >> (ushort)7), p.w);
}
