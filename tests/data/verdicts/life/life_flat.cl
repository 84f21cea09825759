// Wraps the flat index, so the left edge joins the row above.
// expect: wrong-result
kernel void life(global const uchar *now, global uchar *next, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1), all = width * height, c = 0, i = y * width + x;
    if (x >= width || y >= height) return;
    for (int j = 0; j < 9; j++) c += now[(i + (j / 3 - 1) * width + j % 3 - 1 + all) % all];
    next[i] = c == 3 || (c == 4 && now[i]);
}
