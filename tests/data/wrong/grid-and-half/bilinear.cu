// expect: unwritten half-texel
// The grid is sized for src, and a half is added.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
__device__ float get(Image s, int c, int r) { return PX(s, clampi(c, 0, s.width - 1), clampi(r, 0, s.height - 1)); }

__global__ void kern(Image src, Image dst, Affine M)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= dst.width || j >= dst.height) return;
    float u = M.a * i + M.b * j + M.c, v = M.d * i + M.e * j + M.f;
    u += 0.5f;
    v += 0.5f;
    int x0 = floorf(u), y0 = floorf(v);
    float a = u - x0, b = v - y0;
    PX(dst, i, j) = (1 - a) * (1 - b) * get(src, x0, y0) + a * (1 - b) * get(src, x0 + 1, y0) + (1 - a) * b * get(src, x0, y0 + 1) + a * b * get(src, x0 + 1, y0 + 1);
}

extern "C" void bilinear(Image src, Image dst, Affine M)
{
    kern<<<dim3((src.width + 31) / 32, (src.height + 3) / 4), dim3(32, 4)>>>(src, dst, M);
}
