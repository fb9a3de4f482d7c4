#include "common.h"

struct Sampler {
    cudaTextureObject_t texture;
    __device__ float operator()(float x, float y) const
    {
        float i = floorf(x), j = floorf(y);
        float4 t = tex2Dgather<float4>(texture, i + 1, j + 1, 0);
        return lerp(lerp(t.w, t.x, y - j), lerp(t.z, t.y, y - j), x - i);
    }
};

extern "C" void texture_exact(cudaTextureObject_t src, Image dst, Affine map)
{
    warp(Sampler{src}, dst, map);
}
