// expect: race
// says: out of date
// The starter's race, with the test made an atomic read: test and write are still two actions.
kernel void first_seen(global const uchar *data, global uint *first, uint n) {
    uint i = get_global_id(0);
    if (i >= n) return;
    uchar v = data[i];
    if (i < atomic_add(&first[v], 0))
        atomic_xchg(&first[v], i);  // here
}
