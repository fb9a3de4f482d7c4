// Right answers in single precision, written for speed or by habit rather than for accuracy:
// positions by repeated addition, reciprocals, expanded polynomials, loops over the grid.

#include "interlab.h"

inline __device__ int clamp(int k, int n) { return min(max(k, 0), n - 1); }
inline __device__ float lerp(float a, float b, float t) { return (1 - t) * a + t * b; }
inline __device__ float &at(Image image, int x, int y) { return ((float *)((char *)image.data + y * image.pitch))[x]; }
inline __device__ float px(Image image, int x, int y) { return at(image, clamp(x, image.width), clamp(y, image.height)); }

inline __device__ void spline(float t, float w[4])
{
    w[0] = (-t * t * t + 3 * t * t - 3 * t + 1) * (1.0f / 6);
    w[2] = (-3 * t * t * t + 3 * t * t + 3 * t + 1) * (1.0f / 6);
    w[3] = t * t * t * (1.0f / 6);
    w[1] = 1 - w[0] - w[2] - w[3];
}

inline __device__ float keys(float d)
{
    const float a = -0.5f;
    d = fabsf(d);
    return d <= 1 ? (a + 2) * d * d * d - (a + 3) * d * d + 1 : a * d * d * d - 5 * a * d * d + 8 * a * d - 4 * a;
}

#define EACH(i, m) for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < m; i += gridDim.x * blockDim.x)

// Blocks of 8 x 4 threads, each of which walks down 8 rows.
template <class Sampler> __global__ void walk(Sampler sampler, Image dst, Affine m)
{
    int col = blockIdx.x * 8 + threadIdx.x, row = 8 * (blockIdx.y * 4 + threadIdx.y);
    float x = fmaf(m.a, col, m.c) + m.b * row, y = m.f + (m.e * row + m.d * col);
    for (int i = 0; i < 8 && col < dst.width && row + i < dst.height; i++, x += m.b, y += m.e)
        at(dst, col, row + i) = sampler(x, y);
}

template <class Sampler> void warp(Sampler sampler, Image dst, Affine m)
{
    walk<<<dim3((dst.width + 7) / 8, (dst.height + 31) / 32), dim3(8, 4)>>>(sampler, dst, m);
}
