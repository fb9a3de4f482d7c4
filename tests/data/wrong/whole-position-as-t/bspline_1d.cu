// expect: wrong-weights
// Passes x for the fraction.
#include "interlab.h"

__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
__device__ float w0(float a) { return (1.0f / 6) * (a * (a * (3 - a) - 3) + 1); }
__device__ float w1(float a) { return (1.0f / 6) * (a * a * (3 * a - 6) + 4); }
__device__ float w2(float a) { return (1.0f / 6) * (a * (a * (3 - 3 * a) + 3) + 1); }
__device__ float w3(float a) { return (1.0f / 6) * a * a * a; }

__global__ void kern(const float *f, int n, const float *x, float *y, int m)
{
    int id = threadIdx.x + blockDim.x * blockIdx.x;
    if (id >= m) return;
    float p = x[id];
    int k = floorf(p);
    y[id] = w0(p) * f[clampi(k - 1, 0, n - 1)] + w1(p) * f[clampi(k, 0, n - 1)] + w2(p) * f[clampi(k + 1, 0, n - 1)] + w3(p) * f[clampi(k + 2, 0, n - 1)];
}

extern "C" void bspline_1d(const float *f, int n, const float *x, float *y, int m)
{
    kern<<<m / 128 + 1, 128>>>(f, n, x, y, m);
    cudaDeviceSynchronize();
}
