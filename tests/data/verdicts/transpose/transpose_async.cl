// expect: pass
// Rows come in by async copies.
kernel void transpose(global const float *in, global float *out, local float *tile, uint width, uint height) {
    uint s = get_local_size(0), x = get_local_id(0), y = get_local_id(1), l = get_group_id(0) * s, t = get_group_id(1) * s;
    uint w = min(s, width - l), h = min(s, height - t);
    for (uint r = 0; r < h; r++) { event_t e = async_work_group_copy(tile + r * s, in + (t + r) * width + l, w, 0); wait_group_events(1, &e); }
    if (x < h && y < w) out[(l + y) * height + t + x] = tile[x * s + y];
}
