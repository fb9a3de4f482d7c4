// expect: forward-map
// Inverts the map and sends each pixel.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
__device__ float get(Image s, int c, int r) { return PX(s, clampi(c, 0, s.width - 1), clampi(r, 0, s.height - 1)); }

__global__ void kern(Image src, Image dst, Affine M)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= src.width || j >= src.height) return;
    float det = M.a * M.e - M.b * M.d;
    if (det == 0) return;
    int c = roundf((M.e * (i - M.c) - M.b * (j - M.f)) / det), r = roundf((M.a * (j - M.f) - M.d * (i - M.c)) / det);
    if (c >= 0 && r >= 0 && c < dst.width && r < dst.height) PX(dst, c, r) = PX(src, i, j);
}

extern "C" void nearest_2d(Image src, Image dst, Affine M)
{
    kern<<<dim3((src.width + 31) / 32, (src.height + 3) / 4), dim3(32, 4)>>>(src, dst, M);
}
