// The tricubic B-spline from eight fetches (handout 5, "Volumes").
//
// f is a 3D texture of floats with the LINEAR filter, clamped edges and unnormalized
// coordinates. For each of the m positions in p, write to y the sum of
// (sample i, j, k) * B(p.x - i) * B(p.y - j) * B(p.z - k) over the 4 x 4 x 4 samples around it,
// where
//
//     B(u) = (4 - 6u^2 + 3|u|^3) / 6    for |u| < 1
//            (2 - |u|)^3 / 6            for 1 <= |u| < 2, and 0 beyond
//
// Use the samples as they are, with no prefilter. Let each fetch blend eight of them.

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

// The two fetches that stand for the four taps along one axis.
typedef struct {
    float where[2]; // texture coordinates
    float weight[2];
} Fetches;

static __device__ Fetches plan_fetches(float x)
{
    float k = floorf(x);
    float w[4];
    spline_weights(x - k, w);

    // Tap k - 1 has its center at k - 0.5, and tap k + 1 at k + 1.5.
    Fetches plan;
    plan.weight[0] = w[0] + w[1];
    plan.weight[1] = w[2] + w[3];
    plan.where[0] = k - 0.5f + w[1] / plan.weight[0];
    plan.where[1] = k + 1.5f + w[3] / plan.weight[1];
    return plan;
}

static __device__ float spline_at(cudaTextureObject_t f, float x, float y, float z)
{
    Fetches across = plan_fetches(x);
    Fetches down = plan_fetches(y);
    Fetches deep = plan_fetches(z);

    float sum = 0.0f;
    for (int k = 0; k < 2; k++) {
        for (int j = 0; j < 2; j++) {
            for (int i = 0; i < 2; i++) {
                float weight = across.weight[i] * down.weight[j] * deep.weight[k];
                sum += weight * tex3D<float>(f, across.where[i], down.where[j], deep.where[k]);
            }
        }
    }
    return sum;
}

static __global__ void spline_kernel(cudaTextureObject_t f, const float3 *p, float *y, int m)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < m)
        y[i] = spline_at(f, p[i].x, p[i].y, p[i].z);
}

#endif
extern "C" void tricubic(cudaTextureObject_t f, const float3 *p, float *y, int m)
{
#ifdef STARTER
    // TODO: write a kernel that merges the taps in pairs along all three axes, and launch it.
#else
    int threads = 256;
    int blocks = (m + threads - 1) / threads;
    spline_kernel<<<blocks, threads>>>(f, p, y, m);
    INTERLAB_CHECK(cudaGetLastError());
#endif
}
