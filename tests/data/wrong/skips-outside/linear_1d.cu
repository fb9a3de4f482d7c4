// expect: unwritten
// Returns early outside.
#include "interlab.h"

__global__ void kern(const float *f, int n, const float *x, float *y, int m)
{
    int id = threadIdx.x + blockDim.x * blockIdx.x;
    if (id >= m) return;
    float p = x[id];
    if (p < 0 || p > n - 1) return;
    int k = p;
    y[id] = f[k] + (p - k) * (f[min(k + 1, n - 1)] - f[k]);
}

extern "C" void linear_1d(const float *f, int n, const float *x, float *y, int m)
{
    kern<<<m / 128 + 1, 128>>>(f, n, x, y, m);
    cudaDeviceSynchronize();
}
