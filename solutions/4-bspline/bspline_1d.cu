// The cubic B-spline in one dimension (handout 4, "Four taps").
//
// For each of the m positions in x, write to y the sum of f[k] * B(x - k) over the four taps
// k = floor(x) - 1 to floor(x) + 2, where
//
//     B(u) = (4 - 6u^2 + 3|u|^3) / 6    for |u| < 1
//            (2 - |u|)^3 / 6            for 1 <= |u| < 2, and 0 beyond
//
// A tap outside the n samples of f takes the value of the nearest end. Use the samples as they
// are: the curve will pass near them, not through them.

#include "interlab.h"

#ifndef STARTER
static __device__ void spline_weights(float t, float w[4])
{
    float s = 1.0f - t;
    w[0] = s * s * s / 6.0f;
    w[1] = 2.0f / 3.0f - t * t * (1.0f - 0.5f * t);
    w[2] = 2.0f / 3.0f - s * s * (1.0f - 0.5f * s);
    w[3] = t * t * t / 6.0f;
}

#endif
static __device__ float spline_at(const float *f, int n, float x)
{
#ifdef STARTER
    // TODO: weigh the four taps around x, and add them up.
    return 0.0f;
#else
    int k = (int)floorf(x);
    float w[4];
    spline_weights(x - k, w);

    float sum = 0.0f;
    for (int j = 0; j < 4; j++)
        sum += w[j] * f[min(max(k - 1 + j, 0), n - 1)];
    return sum;
#endif
}

static __global__ void spline_kernel(const float *f, int n, const float *x, float *y, int m)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < m)
        y[i] = spline_at(f, n, x[i]);
}

extern "C" void bspline_1d(const float *f, int n, const float *x, float *y, int m)
{
    int threads = 256;
    int blocks = (m + threads - 1) / threads;
    spline_kernel<<<blocks, threads>>>(f, n, x, y, m);
    INTERLAB_CHECK(cudaGetLastError());
}
