// expect: wrong-weights
// The loop stops a tap early.
#include "interlab.h"

__device__ int clampi(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
__device__ float B3(float d) { d = fabsf(d); return d < 1 ? (4 - 6 * d * d + 3 * d * d * d) / 6 : d < 2 ? (2 - d) * (2 - d) * (2 - d) / 6 : 0; }

__global__ void kern(const float *f, int n, const float *x, float *y, int m)
{
    int id = threadIdx.x + blockDim.x * blockIdx.x;
    if (id >= m) return;
    float p = x[id];
    float s = 0;
    int k = floorf(p);
    for (int q = -1; q < 2; q++) s += B3(p - k - q) * f[clampi(k + q, 0, n - 1)];
    y[id] = s;
}

extern "C" void bspline_1d(const float *f, int n, const float *x, float *y, int m)
{
    kern<<<m / 128 + 1, 128>>>(f, n, x, y, m);
    cudaDeviceSynchronize();
}
