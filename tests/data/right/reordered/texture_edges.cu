#include "common.h"

struct Sampler {
    cudaTextureObject_t texture;
    float per_width, per_height;
    __device__ float operator()(float x, float y) const
    {
        return tex2D<float>(texture, x * per_width + 0.5f * per_width, y * per_height + 0.5f * per_height);
    }
};

extern "C" void texture_edges(Image src, Image dst, Affine map, cudaTextureAddressMode mx, cudaTextureAddressMode my)
{
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {src.data, cudaCreateChannelDesc<float>(), (size_t)src.width, (size_t)src.height, src.pitch};
    cudaTextureDesc sampling = {};
    sampling.addressMode[0] = mx;
    sampling.addressMode[1] = my;
    sampling.filterMode = cudaFilterModeLinear;
    sampling.normalizedCoords = 1;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    warp(Sampler{texture, 1.0f / src.width, 1.0f / src.height}, dst, map);
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(texture);
}
