// expect: edge-rule
// The halo is 0 outside.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
__device__ float B3(float d) { d = fabsf(d); return d < 1 ? (4 - 6 * d * d + 3 * d * d * d) / 6 : d < 2 ? (2 - d) * (2 - d) * (2 - d) / 6 : 0; }

__global__ void kern(Image src, Image dst, Affine M)
{
    __shared__ float t[40][40];
    int i = blockIdx.x * 16 + threadIdx.x, j = blockIdx.y * 16 + threadIdx.y;
    float u = M.a * i + M.b * j + M.c, v = M.d * i + M.e * j + M.f;
    float u0 = M.a * blockIdx.x * 16 + M.b * blockIdx.y * 16 + M.c + fminf(0, 15 * M.a) + fminf(0, 15 * M.b);
    float v0 = M.d * blockIdx.x * 16 + M.e * blockIdx.y * 16 + M.f + fminf(0, 15 * M.d) + fminf(0, 15 * M.e);
    bool fits = 15 * fmaxf(fabsf(M.a) + fabsf(M.b), fabsf(M.d) + fabsf(M.e)) < 32;
    int left = floorf(u0) - 2, top = floorf(v0) - 2;
    for (int q = threadIdx.y * 16 + threadIdx.x; q < 1600 && fits; q += 256)
        t[q / 40][q % 40] = (unsigned)(left + q % 40) < src.width && (unsigned)(top + q / 40) < src.height ? PX(src, clampi(left + q % 40, 0, src.width - 1), clampi(top + q / 40, 0, src.height - 1)) : 0;
    __syncthreads();
    if (i >= dst.width || j >= dst.height) return;
#define ANY(c, r) PX(src, clampi(c, 0, src.width - 1), clampi(r, 0, src.height - 1))
    int x0 = floorf(u), y0 = floorf(v);
    float s = 0;
    for (int r = y0 - 1; r <= y0 + 2; r++)
        for (int c = x0 - 1; c <= x0 + 2; c++)
            s += B3(u - c) * B3(v - r) * (fits ? t[r - top][c - left] : ANY(c, r));
    PX(dst, i, j) = s;
}

extern "C" void bicubic_tiled(Image src, Image dst, Affine M)
{
    kern<<<dim3((dst.width + 15) / 16, (dst.height + 15) / 16), dim3(16, 16)>>>(src, dst, M);
}
