kernel void reverse(global const float* in, global float* out, uint n) {
  // TODO: make out hold the elements of in, from the last to the first.
}
