// expect: edge-rule
// A negative index becomes a large one.
#include "interlab.h"

__global__ void kern(const float *f, int n, const float *x, float *y, int m)
{
    int id = threadIdx.x + blockDim.x * blockIdx.x;
    if (id >= m) return;
    float p = x[id];
    unsigned k = (int)floorf(p), last = n - 1;
    float t = p - floorf(p);
    y[id] = (1 - t) * f[min(k, last)] + t * f[min(k + 1, last)];
}

extern "C" void linear_1d(const float *f, int n, const float *x, float *y, int m)
{
    kern<<<m / 128 + 1, 128>>>(f, n, x, y, m);
    cudaDeviceSynchronize();
}
