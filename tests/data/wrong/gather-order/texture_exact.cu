// expect: wrong-weights
// Takes a gather to be in reading order.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])

__global__ void kern(cudaTextureObject_t src, Image dst, Affine M)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= dst.width || j >= dst.height) return;
    float u = M.a * i + M.b * j + M.c, v = M.d * i + M.e * j + M.f;
    int x0 = floorf(u), y0 = floorf(v);
    float a = u - x0, b = v - y0;
    float4 g = tex2Dgather<float4>(src, x0 + 1.0f, y0 + 1.0f, 0);
    PX(dst, i, j) = (1 - b) * (g.x + a * (g.y - g.x)) + b * (g.z + a * (g.w - g.z));
}

extern "C" void texture_exact(cudaTextureObject_t src, Image dst, Affine M)
{
    kern<<<dim3((dst.width + 31) / 32, (dst.height + 3) / 4), dim3(32, 4)>>>(src, dst, M);
}
