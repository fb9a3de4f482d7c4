// Linear interpolation in one dimension (handout 2, "Between two samples").
//
// Sample k of f sits at position k. For each of the m positions in x, write to y
// the value on the straight line between the samples on either side. A sample
// outside f takes the value of the nearest end.

#include "interlab.h"

static __device__ float linear_at(const float *f, int n, float x)
{
#ifdef STARTER
    // TODO: find the sample to the left of x, and how far past it x lies.
    // TODO: blend it with its right neighbor. Either may fall outside f.
    return 0.0f;
#else
    int k = (int)floorf(x); // a bare cast would round -0.3 up to 0
    float t = x - k;
    float left = f[min(max(k, 0), n - 1)];
    float right = f[min(max(k + 1, 0), n - 1)];
    return left + t * (right - left);
#endif
}

static __global__ void linear_kernel(const float *f, int n, const float *x, float *y, int m)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < m)
        y[i] = linear_at(f, n, x[i]);
}

extern "C" void linear_1d(const float *f, int n, const float *x, float *y, int m)
{
    int threads = 256;
    int blocks = (m + threads - 1) / threads;
    linear_kernel<<<blocks, threads>>>(f, n, x, y, m);
    INTERLAB_CHECK(cudaGetLastError());
}
