// expect: edge-rule
// Leaves out taps outside and rescales.
#include "interlab.h"

__device__ float B3(float d) { d = fabsf(d); return d < 1 ? (4 - 6 * d * d + 3 * d * d * d) / 6 : d < 2 ? (2 - d) * (2 - d) * (2 - d) / 6 : 0; }

__global__ void kern(const float *f, int n, const float *x, float *y, int m)
{
    int id = threadIdx.x + blockDim.x * blockIdx.x;
    if (id >= m) return;
    float p = x[id];
    float s = 0, w = 0;
    for (int q = floorf(p) - 1; q <= floorf(p) + 2; q++)
        if (q >= 0 && q < n) s += B3(p - q) * f[q], w += B3(p - q);
    y[id] = w > 0 ? s / w : 0;
}

extern "C" void bspline_1d(const float *f, int n, const float *x, float *y, int m)
{
    kern<<<m / 128 + 1, 128>>>(f, n, x, y, m);
    cudaDeviceSynchronize();
}
