#include "common.h"

struct Sampler {
    Image src;
    __device__ float operator()(float x, float y) const
    {
        int i = __float2int_rd(x), j = __float2int_rd(y);
        float u = x - i, v = y - j;
        float a = px(src, i, j), b = px(src, i + 1, j), c = px(src, i, j + 1), d = px(src, i + 1, j + 1);
        return a + (b - a) * u + (c - a) * v + (a - b - c + d) * u * v;
    }
};

extern "C" void bilinear(Image src, Image dst, Affine map)
{
    warp(Sampler{src}, dst, map);
}
