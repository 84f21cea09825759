// Keeps its own score in an int: scores are floats, so 2.5 is beaten by itself.
// expect: wrong-result
kernel void group_ranks(global const float *scores, global uint *ranks, local float *scratch) {
    int mine = scores[get_global_id(0)];
    scratch[get_local_id(0)] = scores[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint better = 0;
    for (uint k = 0; k < get_local_size(0); k++) better += scratch[k] > mine;
    ranks[get_global_id(0)] = better;
}
