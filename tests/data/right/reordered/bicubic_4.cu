#include "common.h"

struct Sampler {
    cudaTextureObject_t texture;
    __device__ float operator()(float x, float y) const
    {
        float s = x - floorf(x), t = y - floorf(y), u[4], v[4];
        spline(s, u);
        spline(t, v);
        float x0 = x - s - 0.5f + u[1] / (u[0] + u[1]), x1 = x - s + 2.5f - u[2] / (u[2] + u[3]);
        float y0 = y - t - 0.5f + v[1] / (v[0] + v[1]), y1 = y - t + 2.5f - v[2] / (v[2] + v[3]);
        return lerp(lerp(tex2D<float>(texture, x0, y0), tex2D<float>(texture, x0, y1), v[2] + v[3]),
                    lerp(tex2D<float>(texture, x1, y0), tex2D<float>(texture, x1, y1), v[2] + v[3]), u[2] + u[3]);
    }
};

extern "C" void bicubic_4(cudaTextureObject_t src, Image dst, Affine map)
{
    warp(Sampler{src}, dst, map);
}
