// expect: wrong-weights
// Averages a box.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
__device__ float get(Image s, int c, int r) { return PX(s, clampi(c, 0, s.width - 1), clampi(r, 0, s.height - 1)); }

__global__ void kern(Image src, Image dst)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= dst.width || j >= dst.height) return;
    int c0 = i * src.width / dst.width, c1 = max(c0 + 1, (i + 1) * src.width / dst.width), r0 = j * src.height / dst.height, r1 = max(r0 + 1, (j + 1) * src.height / dst.height);
    float s = 0;
    for (int r = r0; r < r1; r++)
        for (int c = c0; c < c1; c++) s += PX(src, c, r);
    PX(dst, i, j) = s / ((c1 - c0) * (r1 - r0));
}

extern "C" void linear_shrink(Image src, Image dst)
{
    kern<<<dim3((dst.width + 31) / 32, (dst.height + 3) / 4), dim3(32, 4)>>>(src, dst);
}
