// expect: pass
// Upsample, rotate and bitselect.
kernel void unpack(global const uchar *p, global float *out, uint n) {
    uint i = get_global_id(0);
    if (i >= n) return;
    uchar2 b = vload2(0, p + i + (i >> 1));
    ushort w = rotate(upsample(b.hi, b.lo), (ushort)(i & 1 ? 12 : 0));
    out[i] = bitselect((ushort)0, w, (ushort)0xfff) * (1.0f / 4095);
}
