// expect: pass
// Min(int4, 255): the vector-and-scalar overload of OpenCL 1.1.
kernel void tint(global const uchar4 *in, global uchar4 *out, int width, int height, float4 gain) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    gain.w = 1.0f;
    float4 p = convert_float4(in[y * width + x]) * gain;
    out[y * width + x] = convert_uchar4(min(convert_int4(p), 255));
}
