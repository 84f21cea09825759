// expect: pass
// Min(float4, 255.0f).
kernel void tint(global const uchar4 *in, global uchar4 *out, int width, int height, float4 gain) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    gain.w = 1.0f;
    float4 p = convert_float4(in[y * width + x]) * gain;
    out[y * width + x] = convert_uchar4(min(p, 255.0f));
}
