// expect: truncation
// The position is assigned to an int.
#include "interlab.h"

__global__ void kern(const float *f, int n, const float *x, float *y, int m)
{
    int id = threadIdx.x + blockDim.x * blockIdx.x;
    if (id >= m) return;
    float p = x[id];
    int k = p;
    if (k < 0) k = 0;
    if (k > n - 1) k = n - 1;
    y[id] = f[k];
}

extern "C" void nearest_1d(const float *f, int n, const float *x, float *y, int m)
{
    kern<<<m / 128 + 1, 128>>>(f, n, x, y, m);
    cudaDeviceSynchronize();
}
