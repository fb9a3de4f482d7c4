// The bicubic B-spline from four fetches (handout 5, "Sixteen taps from four fetches").
//
// src is a 2D texture of floats with the LINEAR filter, clamped edges and unnormalized
// coordinates. Pixel (col, row) of dst reads it at the position
//
//     x = map.a * col + map.b * row + map.c
//     y = map.d * col + map.e * row + map.f
//
// and is the sum of (pixel i of row j) * B(x - i) * B(y - j) over the 4 x 4 pixels around that
// position, where
//
//     B(u) = (4 - 6u^2 + 3|u|^3) / 6    for |u| < 1
//            (2 - |u|)^3 / 6            for 1 <= |u| < 2, and 0 beyond
//
// Use the pixels as they are, with no prefilter. Let each fetch blend four of them.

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

static __device__ float spline_at(cudaTextureObject_t src, float x, float y)
{
    Fetches across = plan_fetches(x);
    Fetches down = plan_fetches(y);

    float sum = 0.0f;
    for (int j = 0; j < 2; j++) {
        float row_sum = 0.0f;
        for (int i = 0; i < 2; i++)
            row_sum += across.weight[i] * tex2D<float>(src, across.where[i], down.where[j]);
        sum += down.weight[j] * row_sum;
    }
    return sum;
}

static __device__ float *row_of(Image image, int row)
{
    return (float *)((char *)image.data + row * image.pitch);
}

static __global__ void warp_kernel(cudaTextureObject_t src, Image dst, Affine map)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= dst.width || row >= dst.height)
        return;

    float x = map.a * col + map.b * row + map.c;
    float y = map.d * col + map.e * row + map.f;
    row_of(dst, row)[col] = spline_at(src, x, y);
}

#endif
extern "C" void bicubic_4(cudaTextureObject_t src, Image dst, Affine map)
{
#ifdef STARTER
    // TODO: write a kernel that merges the taps in pairs along both axes, and launch it.
#else
    dim3 threads(16, 16);
    dim3 blocks((dst.width + threads.x - 1) / threads.x, (dst.height + threads.y - 1) / threads.y);
    warp_kernel<<<blocks, threads>>>(src, dst, map);
    INTERLAB_CHECK(cudaGetLastError());
#endif
}
