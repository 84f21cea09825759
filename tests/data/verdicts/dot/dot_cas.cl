// expect: pass
// Adds into one local float with a compare-and-exchange loop and a union.
static void add(volatile local float *p, float v) {
    union { unsigned u; float f; } old, now;
    do { old.f = *p; now.f = old.f + v; } while (atomic_cmpxchg((volatile local unsigned *)p, old.u, now.u) != old.u);
}
kernel void dot_partial(global const float *a, global const float *b, global float *partial, local float *scratch, unsigned n) {
    size_t i = get_global_id(0);
    if (!get_local_id(0)) *scratch = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n) add(scratch, a[i] * b[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!get_local_id(0)) partial[get_group_id(0)] = *scratch;
}
