// Compares as signed char: every dark pixel (0..127) counts as bright at level 200.
// expect: wrong-result
kernel void find_light(global const uchar *grey, global uint *totals, int width, int height, uint level) {
    local uint s[3];
    int x = get_global_id(0), y = get_global_id(1);
    bool first = !get_local_id(0) && !get_local_id(1);
    char limit = level;
    if (first) s[0] = s[1] = s[2] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x < width && y < height) {
        char pixel = grey[y * width + x];
        if (pixel >= limit) { atomic_inc(s); atomic_add(s + 1, x); atomic_add(s + 2, y); }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (first) for (int k = 0; k < 3; k++) atomic_add(totals + k, s[k]);
}
