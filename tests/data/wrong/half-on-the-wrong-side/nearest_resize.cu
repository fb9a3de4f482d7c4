// expect: resize-mapping
// Adds the half after scaling.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
__device__ float get(Image s, int c, int r) { return PX(s, clampi(c, 0, s.width - 1), clampi(r, 0, s.height - 1)); }

__global__ void kern(Image src, Image dst)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= dst.width || j >= dst.height) return;
    PX(dst, i, j) = get(src, i * src.width / (float)dst.width + 0.5f, j * src.height / (float)dst.height + 0.5f);
}

extern "C" void nearest_resize(Image src, Image dst)
{
    kern<<<dim3((dst.width + 31) / 32, (dst.height + 3) / 4), dim3(32, 4)>>>(src, dst);
}
