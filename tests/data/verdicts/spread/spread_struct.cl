// expect: pass
// A padded struct returned by value; butterfly exchange.
typedef struct { bool real; float lo; char pad; float hi; } Range;
Range join(Range a, Range b) { if (!a.real) return b; if (b.real) { a.lo = min(a.lo, b.lo); a.hi = max(a.hi, b.hi); } return a; }
kernel void spread(global const float *v, global float *out, local float *low, local float *high, uint n) {
    uint me = get_local_id(0), i = get_global_id(0);
    Range r; r.real = true; r.lo = r.hi = v[min(i, n - 1)];
    for (uint g = 1; g < get_local_size(0); g <<= 1) {
        low[me] = r.lo; high[me] = r.hi;
        barrier(CLK_LOCAL_MEM_FENCE);
        Range o; o.real = true; o.lo = low[me ^ g]; o.hi = high[me ^ g];
        r = join(r, o);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_group_id(0)] = r.hi - r.lo;
}
