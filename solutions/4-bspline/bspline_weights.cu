// The weights of the cubic B-spline (handout 4, "The four weights").
//
// At position x the spline gives sample k the weight B(x - k), where
//
//     B(u) = (4 - 6u^2 + 3|u|^3) / 6    for |u| < 1
//            (2 - |u|)^3 / 6            for 1 <= |u| < 2, and 0 beyond
//
// With t = x - floor(x), the weights w0 to w3 of the taps floor(x) - 1 to floor(x) + 2 depend
// on t alone. For each of the m fractions in t, all with 0 <= t < 1, write
//
//     w[i]     = (w0, w1, w2, w3)
//     fetch[i] = (w0 + w1, w2 + w3, w1 / (w0 + w1), w3 / (w2 + w3))
//
// A float4 has the fields x, y, z and w, and make_float4 builds one.

#include "interlab.h"

#ifndef STARTER
// The spline is symmetric: taps 2 and 3 are to s what taps 1 and 0 are to t.
static __device__ void spline_weights(float t, float w[4])
{
    float s = 1.0f - t;
    w[0] = s * s * s / 6.0f;
    w[1] = 2.0f / 3.0f - t * t * (1.0f - 0.5f * t);
    w[2] = 2.0f / 3.0f - s * s * (1.0f - 0.5f * s);
    w[3] = t * t * t / 6.0f;
}

#endif
static __global__ void weights_kernel(const float *t, float4 *w, float4 *fetch, int m)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= m)
        return;

    float weight[4];
#ifdef STARTER
    // TODO: find how far each tap is from the position, and so its weight.
    // TODO: store the weights, and the four numbers made from them.
#else
    spline_weights(t[i], weight);
    w[i] = make_float4(weight[0], weight[1], weight[2], weight[3]);

    float left = weight[0] + weight[1]; // neither sum falls below 1/6
    float right = weight[2] + weight[3];
    fetch[i] = make_float4(left, right, weight[1] / left, weight[3] / right);
#endif
}

extern "C" void bspline_weights(const float *t, float4 *w, float4 *fetch, int m)
{
    int threads = 256;
    int blocks = (m + threads - 1) / threads;
    weights_kernel<<<blocks, threads>>>(t, w, fetch, m);
    INTERLAB_CHECK(cudaGetLastError());
}
