// expect: work-limit
// Right, from 16 fetches.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
__device__ float B3(float d) { d = fabsf(d); return d < 1 ? (4 - 6 * d * d + 3 * d * d * d) / 6 : d < 2 ? (2 - d) * (2 - d) * (2 - d) / 6 : 0; }

__global__ void kern(cudaTextureObject_t src, Image dst, Affine M)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= dst.width || j >= dst.height) return;
    float u = M.a * i + M.b * j + M.c, v = M.d * i + M.e * j + M.f;
    int x0 = floorf(u), y0 = floorf(v);
    float s = 0;
    for (int r = y0 - 1; r <= y0 + 2; r++)
        for (int c = x0 - 1; c <= x0 + 2; c++)
            s += B3(u - c) * B3(v - r) * tex2D<float>(src, c + 0.5f, r + 0.5f);
    PX(dst, i, j) = s;
}

extern "C" void bicubic_4(cudaTextureObject_t src, Image dst, Affine M)
{
    kern<<<dim3((dst.width + 31) / 32, (dst.height + 3) / 4), dim3(32, 4)>>>(src, dst, M);
}
