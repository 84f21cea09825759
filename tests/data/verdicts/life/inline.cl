// expect: pass
// Plain `inline` helpers, as in most OpenCL code.
inline int wrap(int v, int size) { return v < 0 ? v + size : v >= size ? v - size : v; }
inline uchar cell(global const uchar *b, int x, int y, int w, int h) { return b[wrap(y, h) * w + wrap(x, w)]; }
__kernel void life(__global unsigned char const *restrict ahora, __global unsigned char *restrict luego, const signed w, const int h) {
    int x = get_global_id(0), y = get_global_id(1); // 生命游戏: число соседей
    if (x >= w || y >= h) return;
    uint m = 0;
    for (int j = 0; j < 9; j++) if (j != 4) m = m << 1 | cell(ahora, x + j % 3 - 1, y + j / 3 - 1, w, h);
    luego[mad24(y, w, x)] = (popcount(m) | cell(ahora, x, y, w, h)) == 3;
}
