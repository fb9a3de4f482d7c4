// expect: edge-rule
// Takes the fraction from the clamped index.
#include "interlab.h"

__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }

__global__ void kern(const float *f, int n, const float *x, float *y, int m)
{
    int id = threadIdx.x + blockDim.x * blockIdx.x;
    if (id >= m) return;
    float p = x[id];
    int a = clampi(floorf(p), 0, n - 1), b = min(a + 1, n - 1);
    y[id] = f[a] + (p - a) * (f[b] - f[a]);
}

extern "C" void linear_1d(const float *f, int n, const float *x, float *y, int m)
{
    kern<<<m / 128 + 1, 128>>>(f, n, x, y, m);
    cudaDeviceSynchronize();
}
