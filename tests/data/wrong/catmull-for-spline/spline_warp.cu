// expect: no-prefilter wrong-weights
// Catmull-Rom with no prefilter.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
__device__ float get(Image s, int c, int r) { return PX(s, clampi(c, 0, s.width - 1), clampi(r, 0, s.height - 1)); }
__device__ float K(float d) { const float A = -0.5f; d = fabsf(d); return d <= 1 ? (A + 2) * d * d * d - (A + 3) * d * d + 1 : d < 2 ? A * d * d * d - 5 * A * d * d + 8 * A * d - 4 * A : 0; }

__global__ void kern(Image src, Image scratch, Image dst, Affine M)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= dst.width || j >= dst.height) return;
    float u = M.a * i + M.b * j + M.c, v = M.d * i + M.e * j + M.f;
    int x0 = floorf(u), y0 = floorf(v);
    float s = 0;
    for (int r = y0 - 1; r <= y0 + 2; r++)
        for (int c = x0 - 1; c <= x0 + 2; c++)
            s += K(u - c) * K(v - r) * get(src, c, r);
    PX(dst, i, j) = s;
}

extern "C" void spline_warp(Image src, Image scratch, Image dst, Affine M)
{
    kern<<<dim3((dst.width + 31) / 32, (dst.height + 3) / 4), dim3(32, 4)>>>(src, scratch, dst, M);
}
