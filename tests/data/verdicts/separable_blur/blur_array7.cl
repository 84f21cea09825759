// Private array of 9 taps: overruns from radius 5; the text itself uses radius 10.
// expect: out-of-bounds
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void blur_line(read_only image2d_t in, constant float *weights, int radius, int2 way, write_only image2d_t out) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (any(at >= get_image_dim(out))) return;
    float4 taps[9];
    for (int i = 0; i <= 2 * radius; i++) taps[i] = read_imagef(in, s, at + (i - radius) * way);
    float4 sum = 0;
    for (int i = 0; i <= 2 * radius; i++) sum += weights[i] * taps[i];
    write_imagef(out, at, sum);
}
