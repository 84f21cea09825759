// expect: pass
// Shuffle under __ENDIAN_LITTLE__.
kernel void unpack_argb(global const uint *words, write_only image2d_t out) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (!all(at < get_image_dim(out))) return;
    uchar4 b = as_uchar4(words[mad24(at.y, get_image_width(out), at.x)]);
#ifdef __ENDIAN_LITTLE__
    b = shuffle(b, (uchar4)(2, 1, 0, 3));
#else
    b = b.yzwx;
#endif
    write_imagef(out, at, convert_float4(b) * native_recip(255.0f));
}
