#include "common.h"

__global__ void blend(ByteImage src, ByteImage dst, Map m)
{
    THREAD(dst.width * dst.height * dst.channels);
    int c = id % dst.channels, col = id / dst.channels % dst.width, row = id / dst.channels / dst.width;
    auto read = [=](int x, int y) { return src.data[clamp(y, src.height) * src.pitch + clamp(x, src.width) * src.channels + c]; };
    double v = sample<Hat>(read, m.a * col + m.b * row + m.c, m.d * col + m.e * row + m.f);
    dst.data[row * dst.pitch + col * dst.channels + c] = (unsigned char)lround(v);
}

extern "C" void bilinear_bytes(ByteImage src, ByteImage dst, Affine map)
{
    blend FLAT(dst.width * dst.height * dst.channels)(src, dst, widen(map));
}
