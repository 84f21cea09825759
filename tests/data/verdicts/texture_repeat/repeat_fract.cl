// expect: pass
// Wraps normalised coordinates with fract.
constant sampler_t s = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
int cell(read_only image2d_t board, int x, int y) {
    float2 whole;
    return read_imagef(board, s, fract((float2)(x + 0.5f, y + 0.5f) / convert_float2(get_image_dim(board)), &whole)).x > 0.5f;
}
kernel void life_image(read_only image2d_t now, write_only image2d_t next) {
    int x = get_global_id(0), y = get_global_id(1), c = 0;
    if (x >= get_image_width(now) || y >= get_image_height(now)) return;
    for (int j = 0; j < 9; j++) c += cell(now, x + j % 3 - 1, y + j / 3 - 1);
    write_imagef(next, (int2)(x, y), (float4)(c == 3 || (c == 4 && cell(now, x, y))));
}
