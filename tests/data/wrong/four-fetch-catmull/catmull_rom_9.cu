// expect: wrong-weights
// Pairs the taps as for a B-spline.
#include "interlab.h"

#define PX(im, c, r) (((float *)((char *)im.data + (r) * im.pitch))[c])
__device__ float K(float d) { const float A = -0.5f; d = fabsf(d); return d <= 1 ? (A + 2) * d * d * d - (A + 3) * d * d + 1 : d < 2 ? A * d * d * d - 5 * A * d * d + 8 * A * d - 4 * A : 0; }

__global__ void kern(cudaTextureObject_t src, Image dst, Affine M)
{
    int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 4 + threadIdx.y;
    if (i >= dst.width || j >= dst.height) return;
    float u = M.a * i + M.b * j + M.c, v = M.d * i + M.e * j + M.f;
    float px = floorf(u), py = floorf(v), s = 0;
    for (int q = 0; q < 4; q++) {
        float c = px - 1 + q % 2 * 2, r = py - 1 + q / 2 * 2, gx = K(u - c) + K(u - c - 1), gy = K(v - r) + K(v - r - 1);
        if (gx != 0 && gy != 0) s += gx * gy * tex2D<float>(src, c + 0.5f + K(u - c - 1) / gx, r + 0.5f + K(v - r - 1) / gy);
    }
    PX(dst, i, j) = s;
}

extern "C" void catmull_rom_9(cudaTextureObject_t src, Image dst, Affine M)
{
    kern<<<dim3((dst.width + 31) / 32, (dst.height + 3) / 4), dim3(32, 4)>>>(src, dst, M);
}
