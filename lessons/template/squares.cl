kernel void squares(global float* out, uint n) {
  uint i = get_global_id(0);
  if (i < n)
    out[i] = (float)i * i;
}
