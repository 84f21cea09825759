// expect: pass
// Uchar8 loads, .lo and .hi, a shift by a scalar.
kernel void half_size(global const uchar4 *in, global uchar4 *out, int width, int height, int in_width) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    global const uchar *p = (global const uchar *)(in + 2 * y * in_width);
    ushort8 s = convert_ushort8(vload8(x, p)) + convert_ushort8(vload8(x, p + 4 * in_width));
    out[y * width + x] = convert_uchar4((s.lo + s.hi + (ushort)2) >> 2);
}
