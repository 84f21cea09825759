// expect: pass
// Mirrored repeat equals the edge texel at distance 1; no access qualifier on `in`.
#define S(a, b) { float4 t = fmin(p[a], p[b]); p[b] = fmax(p[a], p[b]); p[a] = t; }
kernel void despeckle(image2d_t in, __write_only image2d_t out) {
    const sampler_t s = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
    int2 at = {get_global_id(0), get_global_id(1)};
    if (any(at >= get_image_dim(in))) return;
    float4 p[9];
    for (int j = 0; j < 9; j++) p[j] = read_imagef(in, s, (convert_float2(at) + (float2)(j % 3 - .5f, j / 3 - .5f)) / convert_float2(get_image_dim(in)));
    S(1,2) S(4,5) S(7,8) S(0,1) S(3,4) S(6,7) S(1,2) S(4,5) S(7,8) S(0,3) S(5,8) S(4,7) S(3,6) S(1,4) S(2,5) S(4,7) S(4,2) S(6,4) S(4,2)
    write_imagef(out, at, p[4]);
}
