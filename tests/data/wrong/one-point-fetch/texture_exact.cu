// expect: half-texel
// One fetch, with no half.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])

__global__ void kern(cudaTextureObject_t src, Image dst, Affine M)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= dst.width || j >= dst.height) return;
    float u = M.a * i + M.b * j + M.c, v = M.d * i + M.e * j + M.f;
    PX(dst, i, j) = tex2D<float>(src, u, v);
}

extern "C" void texture_exact(cudaTextureObject_t src, Image dst, Affine M)
{
    kern<<<dim3((dst.width + 31) / 32, (dst.height + 3) / 4), dim3(32, 4)>>>(src, dst, M);
}
