kernel void reverse(global const float* in, global float* out, uint n) {
  uint i = get_global_id(0);
  if (i < n)
    out[i] = in[n - 1 - i];
}
