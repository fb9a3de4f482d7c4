// expect: wrong-weights
// Lanczos weights.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
__device__ float get(Image s, int c, int r) { return PX(s, clampi(c, 0, s.width - 1), clampi(r, 0, s.height - 1)); }
__device__ float K(float d) { d *= 3.14159265f; return d == 0 ? 1 : 2 * sinf(d) * sinf(d / 2) / (d * d); }

__global__ void kern(Image src, Image dst)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= dst.width || j >= dst.height) return;
    float sx = (float)src.width / dst.width, sy = (float)src.height / dst.height;
    float u = (i + 0.5f) * sx - 0.5f, v = (j + 0.5f) * sy - 0.5f;
    int x0 = floorf(u), y0 = floorf(v);
    float s = 0;
    for (int r = y0 - 1; r <= y0 + 2; r++)
        for (int c = x0 - 1; c <= x0 + 2; c++)
            s += K(u - c) * K(v - r) * get(src, c, r);
    PX(dst, i, j) = s;
}

extern "C" void bicubic_resize(Image src, Image dst)
{
    kern<<<dim3((dst.width + 31) / 32, (dst.height + 3) / 4), dim3(32, 4)>>>(src, dst);
}
