// expect: pass
// Divides by four with ldexp(float4, int).
kernel void half_size(global const uchar4 *in, global uchar4 *out, int width, int height, int in_width) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    float4 s = 0;
    for (int j = 0; j < 4; j++) s += convert_float4(in[(2 * y + j / 2) * in_width + 2 * x + j % 2]);
    out[y * width + x] = convert_uchar4_sat(ldexp(s, -2));
}
