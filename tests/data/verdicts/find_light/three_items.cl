// Gives one total to each of three work-items, which a group may not have.
// expect: wrong-result
kernel void find_light(global const uchar *grey, global uint *totals, int width, int height, uint level) { local uint sums[3];
int x = get_global_id(0);
int y = get_global_id(1);
bool leader = get_local_id(0) == 0 && get_local_id(1) == 0;
if (leader) sums[0] = sums[1] = sums[2] = 0;
barrier(CLK_LOCAL_MEM_FENCE);
if (x < width && y < height && grey[y * width + x] >= level) { atomic_inc(&sums[0]);
atomic_add(&sums[1], x);
atomic_add(&sums[2], y);
} barrier(CLK_LOCAL_MEM_FENCE);
int k = get_local_id(1)*get_local_size(0)+get_local_id(0); if (k < 3) atomic_add(&totals[k], sums[k]);
}
