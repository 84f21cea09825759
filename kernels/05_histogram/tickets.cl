// Each item takes a ticket: the counter's value before it adds 1.

// The barrier makes any device do what a GPU's warp tends to:
// all read, and then all write.
kernel void plain(global uint *counter, global uint *tickets)
{
    uint seen = counter[0];
    barrier(CLK_GLOBAL_MEM_FENCE);
    counter[0] = seen + 1;
    tickets[get_global_id(0)] = seen;
}

kernel void atomic(global uint *counter, global uint *tickets)
{
    uint seen = atomic_inc(&counter[0]);
    tickets[get_global_id(0)] = seen;
}
