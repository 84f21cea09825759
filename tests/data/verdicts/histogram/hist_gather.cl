// expect: pass
// Each item owns bins and scans the data: no atomics needed.
kernel void histogram(global const uchar *data, global uint *bins, uint n) {
    for (uint v = get_global_id(0); v < 256; v += get_global_size(0)) {
        uint c = 0;
        for (uint i = 0; i < n; i++) c += data[i] == v;
        bins[v] = c;
    }
}
