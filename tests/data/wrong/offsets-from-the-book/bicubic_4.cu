// expect: half-texel
// Takes the half off, and does not put it back.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
__device__ float w0(float a) { return (1.0f / 6) * (a * (a * (3 - a) - 3) + 1); }
__device__ float w1(float a) { return (1.0f / 6) * (a * a * (3 * a - 6) + 4); }
__device__ float w2(float a) { return (1.0f / 6) * (a * (a * (3 - 3 * a) + 3) + 1); }
__device__ float w3(float a) { return (1.0f / 6) * a * a * a; }

__global__ void kern(cudaTextureObject_t src, Image dst, Affine M)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= dst.width || j >= dst.height) return;
    float u = M.a * i + M.b * j + M.c, v = M.d * i + M.e * j + M.f;
    u -= 0.5f;
    v -= 0.5f;
    float px = floorf(u), py = floorf(v), a = u - px, b = v - py;
    float g0 = w0(a) + w1(a), g1 = w0(b) + w1(b);
    float xa = px - 1 + w1(a) / g0, xb = px + 1 + w3(a) / (1 - g0), ya = py - 1 + w1(b) / g1, yb = py + 1 + w3(b) / (1 - g1);
    PX(dst, i, j) = g1 * (g0 * tex2D<float>(src, xa, ya) + (1 - g0) * tex2D<float>(src, xb, ya)) + (1 - g1) * (g0 * tex2D<float>(src, xa, yb) + (1 - g0) * tex2D<float>(src, xb, yb));
}

extern "C" void bicubic_4(cudaTextureObject_t src, Image dst, Affine M)
{
    kern<<<dim3((dst.width + 31) / 32, (dst.height + 3) / 4), dim3(32, 4)>>>(src, dst, M);
}
