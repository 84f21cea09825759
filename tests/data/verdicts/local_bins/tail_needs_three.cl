// Gives each of the last bytes to a work-item that may not exist.
// expect: wrong-result
kernel void local_bins(global const uchar *data, global uint *bins, uint n) { local uint counts[256];
uint me = get_local_id(0);
uint size = get_local_size(0);
for (uint v = me;
v < 256;
v += size) counts[v] = 0;
barrier(CLK_LOCAL_MEM_FENCE);
for (uint i = get_global_id(0); i < n / 4; i += get_global_size(0)) for (int k=0;k<4;k++) atomic_inc(&counts[data[4*i+k]]); if (get_global_id(0) < n % 4) atomic_inc(&counts[data[n / 4 * 4 + get_global_id(0)]]);
barrier(CLK_LOCAL_MEM_FENCE);
for (uint v = me;
v < 256;
v += size) atomic_add(&bins[v], counts[v]);
}
