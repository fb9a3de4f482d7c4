// expect: wrong-values
// Adds a ripple.
#include "interlab.h"

__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }

__global__ void kern(const float *f, int n, const float *x, float *y, int m)
{
    int id = threadIdx.x + blockDim.x * blockIdx.x;
    if (id >= m) return;
    float p = x[id];
    int k = floorf(p);
    y[id] = 0.05f * sinf(id) + f[clampi(k, 0, n - 1)] * (k + 1 - p) + f[clampi(k + 1, 0, n - 1)] * (p - k);
}

extern "C" void linear_1d(const float *f, int n, const float *x, float *y, int m)
{
    kern<<<m / 128 + 1, 128>>>(f, n, x, y, m);
    cudaDeviceSynchronize();
}
