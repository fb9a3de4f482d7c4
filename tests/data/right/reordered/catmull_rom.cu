#include "common.h"

struct Sampler {
    cudaTextureObject_t texture;
    __device__ float operator()(float x, float y) const
    {
        float sum = 0;
        for (float j = floorf(y) - 1; j < floorf(y) + 3; j++)
            for (float i = floorf(x) - 1; i < floorf(x) + 3; i++)
                sum += keys(x - i) * keys(y - j) * tex2D<float>(texture, i, j);
        return sum;
    }
};

extern "C" void catmull_rom(cudaTextureObject_t src, Image dst, Affine map)
{
    warp(Sampler{src}, dst, map);
}
