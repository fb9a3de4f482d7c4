// The slope of the cubic B-spline (handout 4, "The slope").
//
// The curve of bspline_1d is the sum of f[k] * B(x - k) over the four taps k = floor(x) - 1 to
// floor(x) + 2, where
//
//     B(u) = (4 - 6u^2 + 3|u|^3) / 6    for |u| < 1
//            (2 - |u|)^3 / 6            for 1 <= |u| < 2, and 0 beyond
//
// and a tap outside the n samples of f takes the value of the nearest end. For each of the m
// positions in x, write to y the exact first derivative of that curve with respect to x.

#include "interlab.h"

#ifndef STARTER
// The derivatives of the four weights. They sum to 0, as a flat line has no slope.
static __device__ void slope_weights(float t, float w[4])
{
    float s = 1.0f - t; // ds/dt = -1, hence the signs
    w[0] = -0.5f * s * s;
    w[1] = t * (1.5f * t - 2.0f);
    w[2] = -s * (1.5f * s - 2.0f);
    w[3] = 0.5f * t * t;
}

#endif
static __device__ float slope_at(const float *f, int n, float x)
{
#ifdef STARTER
    // TODO: differentiate the four weights on paper, then use the results as weights.
    return 0.0f;
#else
    int k = (int)floorf(x);
    float w[4];
    slope_weights(x - k, w);

    float sum = 0.0f;
    for (int j = 0; j < 4; j++)
        sum += w[j] * f[min(max(k - 1 + j, 0), n - 1)];
    return sum;
#endif
}

static __global__ void slope_kernel(const float *f, int n, const float *x, float *y, int m)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < m)
        y[i] = slope_at(f, n, x[i]);
}

extern "C" void bspline_slope(const float *f, int n, const float *x, float *y, int m)
{
    int threads = 256;
    int blocks = (m + threads - 1) / threads;
    slope_kernel<<<blocks, threads>>>(f, n, x, y, m);
    INTERLAB_CHECK(cudaGetLastError());
}
