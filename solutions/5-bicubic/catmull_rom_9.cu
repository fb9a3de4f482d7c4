// Catmull-Rom interpolation from nine fetches (handout 5, "Nine fetches").
//
// src is a 2D texture of floats with the LINEAR filter, clamped edges and unnormalized
// coordinates. Pixel (col, row) of dst reads it at the position
//
//     x = map.a * col + map.b * row + map.c
//     y = map.d * col + map.e * row + map.f
//
// and is the sum of (pixel i of row j) * K(x - i) * K(y - j) over the 4 x 4 pixels around that
// position, where
//
//     K(u) =  1.5|u|^3 - 2.5u^2 + 1           for |u| < 1
//            -0.5|u|^3 + 2.5u^2 - 4|u| + 2    for 1 <= |u| < 2, and 0 beyond
//
// Store the sum as it is. Let the filter blend those taps that it can.

#include "interlab.h"

#ifndef STARTER
static __device__ void keys_weights(float t, float w[4])
{
    float s = 1.0f - t;
    w[0] = -0.5f * t * s * s;
    w[1] = 1.0f - t * t * (2.5f - 1.5f * t);
    w[2] = 1.0f - s * s * (2.5f - 1.5f * s);
    w[3] = -0.5f * s * t * t;
}

// The three fetches that stand for the four taps along one axis.
typedef struct {
    float where[3]; // texture coordinates
    float weight[3];
} Fetches;

static __device__ Fetches plan_fetches(float x)
{
    float k = floorf(x);
    float w[4];
    keys_weights(x - k, w);

    // Only weights of the same sign can share a fetch. The outer taps are read at their
    // centers, where the filter blends nothing in.
    Fetches plan;
    plan.weight[0] = w[0];
    plan.weight[1] = w[1] + w[2];
    plan.weight[2] = w[3];
    plan.where[0] = k - 0.5f;
    plan.where[1] = k + 0.5f + w[2] / plan.weight[1];
    plan.where[2] = k + 2.5f;
    return plan;
}

static __device__ float catmull_rom_at(cudaTextureObject_t src, float x, float y)
{
    Fetches across = plan_fetches(x);
    Fetches down = plan_fetches(y);

    float sum = 0.0f;
    for (int j = 0; j < 3; j++) {
        float row_sum = 0.0f;
        for (int i = 0; i < 3; i++)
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
    row_of(dst, row)[col] = catmull_rom_at(src, x, y);
}

#endif
extern "C" void catmull_rom_9(cudaTextureObject_t src, Image dst, Affine map)
{
#ifdef STARTER
    // TODO: write a kernel that needs three fetches along each axis, and launch it.
#else
    dim3 threads(16, 16);
    dim3 blocks((dst.width + threads.x - 1) / threads.x, (dst.height + threads.y - 1) / threads.y);
    warp_kernel<<<blocks, threads>>>(src, dst, map);
    INTERLAB_CHECK(cudaGetLastError());
#endif
}
