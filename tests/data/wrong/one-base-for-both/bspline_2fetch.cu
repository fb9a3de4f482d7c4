// expect: wrong-weights
// Counts both fetches from k.
#include "interlab.h"

__device__ float w0(float a) { return (1.0f / 6) * (a * (a * (3 - a) - 3) + 1); }
__device__ float w1(float a) { return (1.0f / 6) * (a * a * (3 * a - 6) + 4); }
__device__ float w2(float a) { return (1.0f / 6) * (a * (a * (3 - 3 * a) + 3) + 1); }
__device__ float w3(float a) { return (1.0f / 6) * a * a * a; }

__global__ void kern(cudaTextureObject_t f, const float *x, float *y, int m)
{
    int id = threadIdx.x + blockDim.x * blockIdx.x;
    if (id >= m) return;
    float p = x[id];
    float k = floorf(p), a = p - k, g0 = w0(a) + w1(a), g1 = w2(a) + w3(a);
    y[id] = g0 * tex1D<float>(f, k + 0.5f + w1(a) / g0) + g1 * tex1D<float>(f, k + 0.5f + w3(a) / g1);
}

extern "C" void bspline_2fetch(cudaTextureObject_t f, const float *x, float *y, int m)
{
    kern<<<m / 128 + 1, 128>>>(f, x, y, m);
    cudaDeviceSynchronize();
}
