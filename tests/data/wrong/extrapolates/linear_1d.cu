// expect: edge-rule
// Runs on past the ends.
#include "interlab.h"

__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }

__global__ void kern(const float *f, int n, const float *x, float *y, int m)
{
    int id = threadIdx.x + blockDim.x * blockIdx.x;
    if (id >= m) return;
    float p = x[id];
    if (n == 1) { y[id] = f[0]; return; }
    int k = clampi((int)p, 0, n - 2);
    y[id] = f[k] * (k + 1 - p) + f[k + 1] * (p - k);
}

extern "C" void linear_1d(const float *f, int n, const float *x, float *y, int m)
{
    kern<<<m / 128 + 1, 128>>>(f, n, x, y, m);
    cudaDeviceSynchronize();
}
