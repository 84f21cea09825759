// Reads a ushort at an odd address: faults on a GPU.
// expect: crash
kernel void unpack(global const uchar *packed, global float *out, uint n) {
    uint i = get_global_id(0);
    if (i >= n) return;
    ushort both = *(global const ushort *)(packed + 3 * i / 2);
    out[i] = (i & 1 ? both >> 4 : both & 4095) / 4095.0f;
}
