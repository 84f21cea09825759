// Takes a small number for zero.
// expect: wrong-result
kernel void saxpy(global const float *x, global float *y, float factor, uint n) {
size_t i = get_global_id(0);
if (i >= n) return;
if (fabs(x[i]) > 1e-6f) y[i] += factor*x[i];
}
