// expect: race
// says: not tried again
// One compare-and-exchange with no retry: a count is lost when it fails.
kernel void histogram(global const uchar *data, global uint *bins, uint n) {
    uint i = get_global_id(0);
    if (i >= n) return;
    uint old = bins[data[i]];
    atomic_cmpxchg(&bins[data[i]], old, old + 1);  // here
}
