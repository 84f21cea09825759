// expect: pass
// Enum, switch, and a constant table of structs.
typedef enum { READY, FIRING, RESTING } State;
constant struct { char dx, dy; } around[] = {{-1,-1},{0,-1},{1,-1},{-1,0},{1,0},{-1,1},{0,1},{1,1}};
kernel void brians_brain(global const uchar *now, global uchar *next, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1), c = 0; /* Zählt die feuernden Nachbarn — 隣 */
    if (x >= w || y >= h) return;
    switch ((State)now[y * w + x]) {
    case FIRING: next[y * w + x] = RESTING; break;
    case RESTING: next[y * w + x] = READY; break;
    default:
        for (uint k = 0; k < sizeof around / sizeof *around; k++) c += now[(y + around[k].dy + h) % h * w + (x + around[k].dx + w) % w] & 1;
        next[y * w + x] = c == 2;
    }
}
