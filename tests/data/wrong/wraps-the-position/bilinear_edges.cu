// expect: edge-rule
// Wraps by n - 1.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
__device__ int fix(int k, int n, int mode)
{
    if (mode == cudaAddressModeWrap) return n > 1 ? (k % (n - 1) + n - 1) % (n - 1) : 0;
    if (mode == cudaAddressModeMirror) { k = (k % (2 * n) + 2 * n) % (2 * n); return min(k, 2 * n - 1 - k); }
    if (mode == cudaAddressModeClamp) return max(0, min(n - 1, k));
    return k < n ? k : -1;
}
__device__ float fetch(Image s, int c, int r) { return c < 0 || r < 0 ? 0 : PX(s, c, r); }
#define get(s, c, r) fetch(s, fix(c, s.width, mx), fix(r, s.height, my))

__global__ void kern(Image src, Image dst, Affine M, cudaTextureAddressMode mx, cudaTextureAddressMode my)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= dst.width || j >= dst.height) return;
    float u = M.a * i + M.b * j + M.c, v = M.d * i + M.e * j + M.f;
    int x0 = floorf(u), y0 = floorf(v);
    float a = u - x0, b = v - y0;
    PX(dst, i, j) = (1 - a) * (1 - b) * get(src, x0, y0) + a * (1 - b) * get(src, x0 + 1, y0) + (1 - a) * b * get(src, x0, y0 + 1) + a * b * get(src, x0 + 1, y0 + 1);
}

extern "C" void bilinear_edges(Image src, Image dst, Affine M, cudaTextureAddressMode mx, cudaTextureAddressMode my)
{
    kern<<<dim3((dst.width + 31) / 32, (dst.height + 3) / 4), dim3(32, 4)>>>(src, dst, M, mx, my);
}
