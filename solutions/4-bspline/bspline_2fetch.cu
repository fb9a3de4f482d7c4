// The cubic B-spline from two fetches (handout 4, "Four taps from two fetches").
//
// f is a 1D texture of floats with the LINEAR filter, clamped edges and unnormalized
// coordinates. For each of the m positions in x, write to y the sum of (sample k) * B(x - k)
// over the four taps k = floor(x) - 1 to floor(x) + 2, where
//
//     B(u) = (4 - 6u^2 + 3|u|^3) / 6    for |u| < 1
//            (2 - |u|)^3 / 6            for 1 <= |u| < 2, and 0 beyond
//
// Let each fetch blend two of the taps.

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

static __device__ float spline_at(cudaTextureObject_t f, float x)
{
    float k = floorf(x);
    float w[4];
    spline_weights(x - k, w);

    // Tap k - 1 has its center at k - 0.5, and tap k + 1 at k + 1.5. Each fetch goes from
    // there toward the next tap, by that tap's share of the pair's weight.
    float left = w[0] + w[1];
    float right = w[2] + w[3];
    return left * tex1D<float>(f, k - 0.5f + w[1] / left) +
           right * tex1D<float>(f, k + 1.5f + w[3] / right);
}

static __global__ void spline_kernel(cudaTextureObject_t f, const float *x, float *y, int m)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < m)
        y[i] = spline_at(f, x[i]);
}

#endif
extern "C" void bspline_2fetch(cudaTextureObject_t f, const float *x, float *y, int m)
{
#ifdef STARTER
    // TODO: write a kernel that finds where to fetch, and how to weigh the two results.
    // TODO: launch it.
#else
    int threads = 256;
    int blocks = (m + threads - 1) / threads;
    spline_kernel<<<blocks, threads>>>(f, x, y, m);
    INTERLAB_CHECK(cudaGetLastError());
#endif
}
