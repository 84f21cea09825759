// The square of a tiny difference is 0.
// expect: wrong-result
kernel void group_ranks(global const float *scores, global uint *ranks, local float *scratch) { size_t i = get_global_id(0);
uint size = get_local_size(0);
float mine = scores[i];
scratch[get_local_id(0)] = mine;
barrier(CLK_LOCAL_MEM_FENCE);
uint better = 0;
for (uint k = 0;
k < size;
k++) better += (scratch[k] - mine) * (scratch[k] - mine) > 0 && scratch[k] >= mine;
ranks[i] = better;
}
