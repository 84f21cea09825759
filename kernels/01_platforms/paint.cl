kernel void paint(global uchar4 *picture, int width)
{
    float spacing = 12; // change this number, and save
    int x = get_global_id(0), y = get_global_id(1);
    float wave = sin(hypot(x - 320.0f, y - 240.0f) / spacing);
    float4 colour = (float4)(x / 3, 130 + 90 * wave, 255 - y / 3, 255);
    picture[y * width + x] = convert_uchar4_sat(colour);
}
