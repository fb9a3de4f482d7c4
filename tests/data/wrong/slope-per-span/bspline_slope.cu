// expect: wrong-values
// Scales by the length.
#include "interlab.h"

__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }

__global__ void kern(const float *f, int n, const float *x, float *y, int m)
{
    int id = threadIdx.x + blockDim.x * blockIdx.x;
    if (id >= m) return;
    float p = x[id];
    float s = 0, k = floorf(p), t = p - k;
    float w[] = {-(1 - t) * (1 - t) / 2, 1.5f * t * t - 2 * t, 0.5f + t - 1.5f * t * t, t * t / 2};
    for (int q = 0; q < 4; q++) s += w[q] * f[clampi(k + q - 1, 0, n - 1)];
    y[id] = s * n;
}

extern "C" void bspline_slope(const float *f, int n, const float *x, float *y, int m)
{
    kern<<<m / 128 + 1, 128>>>(f, n, x, y, m);
    cudaDeviceSynchronize();
}
