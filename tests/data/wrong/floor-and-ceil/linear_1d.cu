// expect: wrong-weights
// Both weights are 0 on a sample.
#include "interlab.h"

__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }

__global__ void kern(const float *f, int n, const float *x, float *y, int m)
{
    int id = threadIdx.x + blockDim.x * blockIdx.x;
    if (id >= m) return;
    float p = x[id];
    float lo = floorf(p), hi = ceilf(p);
    y[id] = (hi - p) * f[clampi(lo, 0, n - 1)] + (p - lo) * f[clampi(hi, 0, n - 1)];
}

extern "C" void linear_1d(const float *f, int n, const float *x, float *y, int m)
{
    kern<<<m / 128 + 1, 128>>>(f, n, x, y, m);
    cudaDeviceSynchronize();
}
